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

// Stands for the worth of a board, so that reading any other shows.
Cell MadeUpWorth(std::size_t row, std::size_t column) {
  return static_cast<Cell>(1 + (row * 40503 + column) * 2654435761U % 255);
}

// Plays the quiet moves of a tile against a strip by their plans, and again by the plain rules.
void CheckTile(Rules rules, std::span<const HalfOrder> orders, Split split, Range lines,
               std::size_t strip) {
  const TilePlan plan(split.mover, {lines}, orders);
  const std::span crossings = CrossingsOf(split.mover);
  // Only the lines that the plan reads are made up, in memory that is otherwise never touched.
  std::vector<std::vector<Buffer>> sources(crossings.size());
  StripRows rows;
  rows.Reset(crossings.size(), 1);
  for (std::size_t step = 0; step < plan.StepCount();) {
    const std::size_t crossing = plan.StepAt(step).crossing;
    const Landings landings(rules, split.opponent, crossings[crossing], orders);
    sources[crossing].resize(kLanes);
    for (; step < plan.StepCount() && plan.StepAt(step).crossing == crossing; ++step) {
      const std::size_t first = plan.StepAt(step).strip * kLanes;
      for (std::size_t lane = 0; lane < kLanes; ++lane) {
        Cell* row = sources[crossing][lane].Fit(
            Padded(StoredCount(split.After(crossings[crossing]).opponent)));
        for (std::size_t at = first; at < first + kLanes; ++at)
          row[at] = MadeUpWorth(landings.PlacesAfter(strip)[lane], at);
      }
    }
    rows.Set(crossing, 0, landings.OfStrip(strip).quiet, kLanes,
             [&](std::size_t lane, std::size_t) { return sources[crossing][lane].Data(); });
  }
  std::vector<Cell> panel(lines.end * kLanes, kNoMove);
  rows.RaiseByMoves(BestKernels(), plan, panel.data());

  const Range opponents = PlacesOfStrip(split.opponent, strip);
  for (std::size_t line = 0; line < lines.Size(); ++line) {
    for (std::size_t lane = 0; lane < opponents.Size(); ++lane) {
      const Board board{orders[split.mover].At(lines.first + line),
                        orders[split.opponent].At(opponents.first + lane)};
      Cell best = kNoMove;
      for (int pit = 0; pit < kRowPits; ++pit) {
        if (board.mover[pit] == 0) continue;
        const Move move = Play(rules, board, pit);
        const auto [far, left] = move.next;
        if (move.captured > 0 || Starves(rules, {far})) continue;
        best = std::max(best, MadeUpWorth(orders[far.Stones()].PlaceOf(far),
                                          orders[left.Stones()].PlaceOf(left)));
      }
      ASSERT_EQ(panel[(lines.first + line) * kLanes + lane], best);
    }
  }
}

TEST(FullSize, OrdersAndPlansFollowThePlainRules) {
  constexpr int kStones = kSlowBuild ? 20 : kMaxStones;
  std::vector<HalfOrder> orders;
  for (int stones = 0; stones <= kStones; ++stones) orders.emplace_back(stones);

  std::mt19937_64 random(48);
  for (int mover = 1; mover <= kStones; ++mover) {
    const Split split{Plane::kValue, mover, kStones - mover};
    const std::size_t blocks = PiecesOf(split.Rows(), kLanes);
    const std::size_t strips = FullStrips(split.opponent).end;
    const std::size_t block = mover % 4 == 0 ? blocks - 1 : random() % blocks;
    const Range lines = Range{0, split.Rows()}.Piece(block, kLanes);
    CheckTile(kAllRules[mover % 3], orders, split, lines,
              mover % 5 == 0 ? strips - 1 : random() % strips);
    // An own-row move leads to an earlier round.
    for (const LineMove move : orders[mover].OwnRowMoves(block)) {
      ASSERT_LE(orders[mover].EndOfRound(move.in_panel), lines.first + move.in_block);
    }
  }
}

TEST(FullSize, TheLastRowOfTheLargestMatrixLiesPastFourGibibytesOfASparseFile) {
  const TempFolder folder;
  ScratchFile file(folder.Path() / "scratch");
  const std::size_t rows = HalfCount(kMaxStones / 2);
  const std::size_t row_bytes = Padded(StoredCount(kMaxStones / 2));
  ASSERT_GT(rows * row_bytes, 10'000'000'000U);
  const ScratchRows first(file, rows, row_bytes);
  ScratchRows second(file, rows, row_bytes);
  const std::vector<Cell> row(row_bytes, 9);
  second.Write(second.PagesOf({rows - 1, rows}), row.data());

  std::vector<Cell> found(row_bytes);
  file.Read((2 * rows - 1) * row_bytes, found);
  EXPECT_EQ(found, row);
  found.assign(row_bytes, 0);
  second.Read(second.PagesOf({rows - 1, rows}), found.data());
  EXPECT_EQ(found, row);
}

TEST(FullSize, ThePlanOfTheFullGameSkipsOnlyTable47) {
  EXPECT_EQ(TablesUpTo(Rules::kAwari, 47).size(), 48U);
  const std::vector<TableId> tables = TablesUpTo(Rules::kAwari, 48);
  ASSERT_EQ(tables.size(), 48U);
  EXPECT_EQ(tables[46].stones, 46);
  EXPECT_EQ(tables[47].stones, 48);

  const TablePlan roomy = PlanTable(tables[47], {64, std::uint64_t{1} << 40});
  EXPECT_GT(roomy.memory_bytes, BoardCount(48));
  EXPECT_LT(roomy.memory_bytes, BoardCount(48) / 10 * 12);
  EXPECT_EQ(roomy.scratch_bytes, 0U);
  const TablePlan tight = PlanTable(tables[47], {64, std::uint64_t{128} << 30});
  EXPECT_LE(tight.memory_bytes, std::uint64_t{128} << 30);
  EXPECT_GT(tight.memory_bytes + tight.scratch_bytes, BoardCount(48));
  EXPECT_GT(Checkpoint::Bytes(tables[47]), BoardCount(48) / 100 * 73);  // the stored boards
}

TEST(FullSize, TheMemoryOfPlansIsNeverUnderestimated) {
  const Workers workers(1);
  Geometry geometry(Rules::kOware, Grain().tile_lines);
  for (int stones = 8; stones <= (kSlowBuild ? 14 : 26); stones += 2) {
    geometry.Extend(stones, workers);
    EXPECT_LE(geometry.Bytes(), Geometry::MostBytes(stones)) << stones;
  }
}

}  // namespace
}  // namespace awari
