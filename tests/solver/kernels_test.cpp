#include "solver/kernels.h"

#include <gtest/gtest.h>

#include <random>
#include <set>

#include "awari/error.h"
#include "solver/stages/exits.h"

namespace awari {
namespace {

class KernelTest : public testing::TestWithParam<std::string> {
 protected:
  // Worths and exits: about a third are kNoMove if `gaps`, and the others values near the start.
  std::vector<Cell> RandomLines(std::size_t lines, bool gaps) {
    std::vector<Cell> cells(lines * kLanes);
    for (Cell& cell : cells)
      cell = gaps && random() % 3 == 0 ? kNoMove : CellOf(static_cast<int>(random() % 21) - 10);
    return cells;
  }

  std::vector<LineMove> RandomMoves(std::size_t count, Range in_block, std::size_t panel_lines) {
    std::vector<LineMove> moves(count);
    for (std::size_t at = 0; at < count; ++at) {
      moves[at] = {static_cast<std::uint32_t>(in_block.first + at * in_block.Size() / count),
                   static_cast<std::uint32_t>(random() % panel_lines)};
    }
    return moves;
  }

  const Kernels& kernels = KernelsFor(GetParam());
  std::mt19937_64 random{1};
};

TEST_P(KernelTest, GuessesAsThePredictorDoesThoughTheSumsWrapRound) {
  Predictor::Units mover{};
  BandSums opponents{};
  for (std::size_t unit = 0; unit < mover.size(); ++unit) {
    mover[unit] = static_cast<std::int16_t>(random());
    for (std::int16_t& sum : opponents[unit]) sum = static_cast<std::int16_t>(random());
  }
  std::array<std::int16_t, kLanes> guesses{};
  kernels.guess_line(mover, opponents, guesses.data());
  for (std::size_t lane = 0; lane < kLanes; ++lane) {
    Predictor::Units opponent{};
    for (std::size_t unit = 0; unit < mover.size(); ++unit) opponent[unit] = opponents[unit][lane];
    EXPECT_EQ(guesses[lane], Predictor::Guess(mover, opponent));
  }
}

TEST_P(KernelTest, PlaysMovesOnTheLanesInUse) {
  constexpr std::size_t kTileLines = 100;
  const std::vector<Cell> source = RandomLines(200, false);
  LaneRows rows;
  for (std::size_t lane = 0; lane < kLanes; ++lane) {
    rows.keep[lane] = random() % 4 == 0 ? 0 : 0xff;
    rows.first[lane] = &source[random() % 198 * kLanes];
  }
  const std::vector all = RandomMoves(150, {0, kLanes}, kTileLines);
  const std::vector some = RandomMoves(18, {15, 33}, kTileLines);
  const std::vector<BlockOfMoves> blocks = {{&rows, 0, all, 0b1111},
                                            {&rows, 2 * kLanes, some, 0b0111}};
  std::vector<Cell> tile = RandomLines(kTileLines, true);
  std::vector<Cell> expected = tile;
  for (const BlockOfMoves& block : blocks) {
    for (const LineMove move : block.moves) {
      for (std::size_t lane = 0; lane < kLanes; ++lane) {
        Cell& cell = expected[move.in_panel * kLanes + lane];
        if (rows.keep[lane] != 0)
          cell = std::max(cell, rows.first[lane][block.offset + move.in_block]);
      }
    }
  }
  kernels.play_moves(blocks, tile.data());
  EXPECT_EQ(tile, expected);
}

TEST_P(KernelTest, KeepsAsFloorsTheExitsThatAreNotAboveTheStart) {
  constexpr std::size_t kLines = 50;
  const Cell start = CellOf(2);
  const std::vector<Cell> exits = RandomLines(kLines, true);
  std::vector<Cell> worths = exits;
  std::vector<Cell> floors(kernels.measure_floors(exits.data(), kLines, start));
  kernels.split_exits(worths.data(), kLines, start, floors.data());
  std::size_t last_offset = 0;
  for (std::size_t at = 0; at < exits.size(); ++at) {
    ASSERT_EQ(Negated(worths[at]), std::max(exits[at], start));
    const std::size_t offset = FloorOffset(floors.data(), kLines, at / kLanes, at % kLanes);
    ASSERT_EQ(offset == 0 ? kNoMove : floors.at(offset), exits[at] <= start ? exits[at] : kNoMove);
    last_offset = std::max(last_offset, offset);
  }
  EXPECT_EQ(last_offset + 1, floors.size());
}

TEST_P(KernelTest, SettlesSomeLinesOfABlockAsTheRecurrenceDoesOneBoard) {
  for (const auto& [lines, settled] : {std::pair{kLanes, Range{0, kLanes}}, {50, {7, 41}}}) {
    const Cell start = CellOf(0);
    const std::vector<Cell> exits = RandomLines(lines, true);
    std::vector<Cell> floors(kMostFloorBytes + kLanes);
    kernels.split_exits(std::vector(exits).data(), lines, start, floors.data());
    const std::vector<Cell> crossing = RandomLines(lines, true);
    const std::vector<Cell> other_side = RandomLines(90, false);
    const std::vector moves = RandomMoves(70, {0, lines}, 90);
    const std::vector<Cell> before = RandomLines(lines, false);
    constexpr std::size_t kBoards = 45;

    std::vector<Cell> expected = before;
    std::set<std::tuple<int, int, int>> expected_differences;
    for (std::size_t at = settled.first * kLanes; at < settled.end * kLanes; ++at) {
      Cell best = crossing[at];
      for (const LineMove move : moves) {
        if (move.in_block == at / kLanes)
          best = std::max(best, other_side[move.in_panel * kLanes + at % kLanes]);
      }
      expected[at] =
          SettledWorth(before[at], best, exits[at] <= start ? exits[at] : kNoMove, start);
      if (expected[at] != before[at] && at % kLanes < kBoards)
        expected_differences.emplace(at / kLanes, at % kLanes, before[at]);
    }

    std::vector<Cell> worths = before;
    std::vector<Cell> transposed(kBlockBytes);
    const BlockToSettle block{worths.data(),    lines,           settled, FirstLanes(kBoards),
                              floors.data(),    crossing.data(), moves,   other_side.data(),
                              transposed.data()};
    std::vector<Difference> differences(kBlockBytes);
    differences.resize(kernels.settle(block, block, start, differences.data()));
    EXPECT_EQ(worths, expected);
    for (std::size_t at = 0; at < expected.size(); ++at) {
      ASSERT_EQ(transposed[at % kLanes * kLanes + at / kLanes], expected[at]);
    }
    std::set<std::tuple<int, int, int>> found;
    for (const Difference at : differences) found.emplace(at.line, at.lane, at.before);
    EXPECT_EQ(found, expected_differences);
    EXPECT_EQ(differences.size(), found.size());
  }
}

INSTANTIATE_TEST_SUITE_P(Each, KernelTest, testing::ValuesIn(InstructionSets()),
                         [](const auto& each) { return each.param; });

TEST(Kernels, EachInstructionSetHasCodeOfItsOwn) {
  std::set<const Kernels*> distinct;
  for (const std::string& name : InstructionSets()) distinct.insert(&KernelsFor(name));
  EXPECT_EQ(distinct.size(), InstructionSets().size());
  EXPECT_EQ(&BestKernels(), &KernelsFor(InstructionSets().front()));
  EXPECT_THROW(KernelsFor("MMX"), Error);
}

}  // namespace
}  // namespace awari
