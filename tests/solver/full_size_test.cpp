// The full game cannot be built in a test, but its strips, plans and offsets can be tried.
#include <gtest/gtest.h>

#include <random>

#include "builds.h"
#include "game/moves.h"
#include "solver/build/checkpoint.h"
#include "solver/schedule/placement.h"
#include "support/temp_folder.h"

namespace awari {
namespace {

// Stands for the worth of the half at that place, so that reading any other place shows.
Cell MadeUpWorth(std::size_t place) { return static_cast<Cell>(1 + place * 2654435761U % 255); }

// Plays each move of a strip on a whole row by its plan, and some of its boards by the plain rules.
void CheckStrip(Rules rules, std::span<const HalfOrder> orders, int split, int opponent_stones,
                const Strip& strip, std::mt19937_64& random) {
  const HalfOrder& opponents = orders[opponent_stones];
  const RowMove& move = strip.moves[random() % strip.moves.size()];
  const Half mover = orders[split].At(strip.first + move.lane);
  const Half left = orders[split - move.crossing_stones].At(move.to);
  int pit = 0;
  while (pit < kRowPits && (mover[pit] == 0 || Sow(mover, pit).own != left)) ++pit;
  ASSERT_LT(pit, kRowPits);

  const int far_stones = opponent_stones + move.crossing_stones;
  const CrossingPlan plan(rules, opponent_stones, move.ToCrossing(), orders);
  std::vector<Cell> source(Padded(HalfCount(far_stones)));
  for (std::size_t place = 0; place < source.size(); ++place) source[place] = MadeUpWorth(place);
  std::vector<Cell> quiet(Padded(opponents.Size()), kNoMove);
  for (std::size_t column = 0; column < quiet.size(); column += kTileColumns) {
    BestKernels().max_shuffled(std::vector<Source>{{source.data(), 0}},
                               plan.QuietSteps(column / kTileColumns), {&quiet[column], 0});
  }
  std::vector<std::int64_t> capture_sources(opponents.Size(), -1);
  for (const auto [from, column] : plan.Captures()) capture_sources[column] = from;

  for (std::size_t column = 0; column < opponents.Size(); column += 1 + random() % 16) {
    const Move played = Play(rules, {mover, opponents.At(column)}, pit);
    const Half far = played.next.mover;
    const bool feeds = !Starves(rules, {far});
    ASSERT_EQ(quiet[column], feeds && played.captured == 0
                                 ? MadeUpWorth(orders[far_stones].PlaceOf(far))
                                 : kNoMove);
    ASSERT_EQ(capture_sources[column],
              feeds && played.captured > 0
                  ? static_cast<std::int64_t>(CaptureRowOffset(far_stones, played.captured) +
                                              HalfRank(far))
                  : -1);
  }
}

TEST(FullSize, StripsAndPlansFollowThePlainRules) {
  constexpr int kStones = kSlowBuild ? 20 : kMaxStones;
  const Workers workers(2);
  std::vector<HalfOrder> orders;
  orders.reserve(kStones + 1);
  workers.Run([&] {
    while (orders.size() <= kStones) orders.emplace_back(orders, workers);
  });

  std::mt19937_64 random(48);
  for (int split = 1; split <= kStones; ++split) {
    const std::vector<Strip>& strips = orders[split].Strips();
    const Strip& strip = split % 4 == 0 ? strips.back() : strips[random() % strips.size()];
    CheckStrip(kAllRules[split % 3], orders, split, kStones - split, strip, random);
    for (const RowMove& move : strip.OwnRowMoves()) ASSERT_LT(move.to, strip.first + move.lane);
  }
}

TEST(FullSize, TheLastRowOfTheLargestMatrixLiesPastFourGibibytesOfASparseFile) {
  const TempFolder folder;
  ScratchFile scratch(folder.Path() / "scratch");
  const Shape shape = SplitShape(kMaxStones, kMaxStones / 2);
  ASSERT_GT(shape.Bytes({}), 14'000'000'000U);
  Matrix first(0, shape, {}, scratch, 0);
  Matrix second(1, shape, {}, scratch, 0);
  const std::vector<Cell> row(shape.Stride(), 9);
  second.Write(shape.rows - 1, 1, row.data());

  std::vector<Cell> found(row.size());
  scratch.Read(2 * shape.Bytes({}) - row.size(), found);
  EXPECT_EQ(found, row);
  std::vector<Cell> two_rows(2 * row.size(), 1);
  second.Read(shape.rows - 2, 2, two_rows.data());
  EXPECT_EQ(std::count(two_rows.begin(), two_rows.end(), 9),
            static_cast<std::ptrdiff_t>(row.size()));
  EXPECT_EQ(two_rows.front(), 0);
}

TEST(FullSize, ThePlanOfTheFullGameSkipsOnlyTable47) {
  EXPECT_EQ(TablesUpTo(Rules::kAwari, 47).size(), 48U);
  const std::vector<TableId> tables = TablesUpTo(Rules::kAwari, 48);
  ASSERT_EQ(tables.size(), 48U);
  EXPECT_EQ(tables[46].stones, 46);
  EXPECT_EQ(tables[47].stones, 48);

  const TablePlan roomy = PlanTable(tables[47], {64, std::uint64_t{1} << 40});
  EXPECT_GT(roomy.memory_bytes, 2 * BoardCount(48));
  EXPECT_EQ(roomy.scratch_bytes, 0U);
  const TablePlan tight = PlanTable(tables[47], {64, std::uint64_t{128} << 30});
  EXPECT_LE(tight.memory_bytes, std::uint64_t{128} << 30);
  EXPECT_GT(tight.memory_bytes + tight.scratch_bytes, 2 * BoardCount(48));
  EXPECT_GT(Checkpoint::Bytes(tables[47]), BoardCount(48));
}

TEST(FullSize, TheMemoryOfPlansIsNeverUnderestimated) {
  const Workers workers(1);
  Geometry geometry(Rules::kOware);
  for (int stones = 8; stones <= (kSlowBuild ? 14 : 26); stones += 2) {
    geometry.Extend(stones, workers);
    EXPECT_LE(geometry.Bytes(), Geometry::MostBytes(stones)) << stones;
  }
}

}  // namespace
}  // namespace awari
