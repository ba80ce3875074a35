#include "solver/kernels.h"

#include <gtest/gtest.h>

#include <random>
#include <set>

#include "awari/error.h"

namespace awari {
namespace {

class KernelTest : public testing::TestWithParam<std::string> {
 protected:
  static constexpr std::size_t kStride = 5 * kLanes;

  std::vector<Cell> RandomCells() {
    std::vector<Cell> cells(kLanes * kStride);
    for (Cell& cell : cells) cell = static_cast<Cell>(random());
    return cells;
  }

  const Kernels& kernels = KernelsFor(GetParam());
  std::mt19937 random{1};
  std::vector<Cell> from_cells = RandomCells();
  std::vector<Cell> to_cells = RandomCells();
  std::vector<Cell> expected_cells = to_cells;
  Rows from{from_cells.data(), kStride};
  Rows to{to_cells.data(), kStride};
  Rows expected{expected_cells.data(), kStride};
};

TEST_P(KernelTest, LoadsAndRaisesRows) {
  const std::vector<Source> loaded = {{from[3], 7}};
  const std::vector<Source> raised = {{from[4], 7}, {from[9], 0}};
  kernels.load_rows(loaded, kLanes, 2 * kLanes, to);
  kernels.max_rows(raised, kLanes, 2 * kLanes, to);
  for (std::size_t at = 0; at < 2 * kLanes; ++at) {
    expected[7][at] = std::max(from[3][kLanes + at], from[4][kLanes + at]);
    expected[0][at] = std::max(expected[0][at], from[9][kLanes + at]);
  }
  EXPECT_EQ(to_cells, expected_cells);
}

TEST_P(KernelTest, RaisesByShuffles) {
  std::vector<ShuffleStep> steps(20);
  for (ShuffleStep& step : steps) {
    step.column = random() % (kStride / 32) * 32;
    for (auto& window : step.windows) window = random() % (kStride - ShuffleStep::kWindow);
    for (std::size_t lane = 0; lane < step.picks.size(); ++lane) {
      step.picks[lane] =
          random() % 3 == 0 ? ShuffleStep::kNothing : random() % ShuffleStep::kWindow;
      if (step.picks[lane] == ShuffleStep::kNothing) continue;
      Cell& cell = expected[5][step.column + lane];
      cell = std::max(cell, from[2][step.windows[lane / ShuffleStep::kWindow] + step.picks[lane]]);
    }
  }
  kernels.max_shuffled(std::vector<Source>{{from[2], 5}}, steps, to);
  EXPECT_EQ(to_cells, expected_cells);
}

TEST_P(KernelTest, RaisesLines) {
  kernels.max_lines(std::vector<RowMove>{{.to = 70, .lane = 2}}, from.first, to.first);
  for (std::size_t at = 0; at < kLanes; ++at) {
    Cell& cell = expected_cells[2 * kLanes + at];
    cell = std::max(cell, from_cells[70 * kLanes + at]);
  }
  EXPECT_EQ(to_cells, expected_cells);
}

TEST_P(KernelTest, SubtractsAndTransposesFromAnyAddress) {
  kernels.subtract_transposed(131, from.From(0, 3), to.From(0, kLanes));
  for (std::size_t row = 0; row < kLanes; ++row) {
    for (std::size_t column = 0; column < kLanes; ++column) {
      expected[column][kLanes + row] = static_cast<Cell>(131 - from[row][3 + column]);
    }
  }
  EXPECT_EQ(to_cells, expected_cells);
}

TEST_P(KernelTest, FindsDifferencesButNotInThePadding) {
  kernels.copy(from, to, kLanes, kStride);
  const std::set<std::pair<int, int>> inside = {{0, 0},  {0, 31}, {0, 32},
                                                {5, 63}, {5, 64}, {9, 99}};
  for (const auto& [row, column] : inside) ++to[row][column];
  ++to[9][100];
  ++to[10][0];
  std::vector<Difference> differences(kLanes * kStride);
  differences.resize(kernels.find_differences(from, to, 10, 100, differences.data()));
  std::set<std::pair<int, int>> found;
  for (const Difference at : differences) found.emplace(at.row, at.column);
  EXPECT_EQ(found, inside);
  EXPECT_EQ(differences.size(), inside.size());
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
