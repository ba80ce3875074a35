#include <gtest/gtest.h>

#include <numeric>

#include "solver/schedule/cell_gather.h"
#include "solver/stages/change_log.h"
#include "support/temp_folder.h"

namespace awari {
namespace {

TEST(Share, DealsEveryRowToOneRank) {
  for (const std::size_t ranks : {1, 2, 3, 7}) {
    for (const std::size_t rows : {1, 64, 65, 449, 1000}) {
      std::vector<std::size_t> counts(ranks);
      for (std::size_t row = 0; row < rows; ++row) {
        const Share owner{Share{0, ranks}.Owner(row), ranks};
        ASSERT_EQ(owner.Local(row), counts[owner.rank]++);
        ASSERT_EQ(owner.Global(owner.Local(row)), row);
      }
      for (std::size_t rank = 0; rank < ranks; ++rank) {
        EXPECT_EQ((Share{rank, ranks}.Count(rows)), counts[rank]);
      }
    }
  }
}

TEST(Matrix, OnScratchReadsAsItsFillUntilWrittenAndRefusesDamage) {
  const TempFolder folder;
  ScratchFile scratch(folder.Path() / "scratch");
  EXPECT_TRUE(std::filesystem::is_empty(folder.Path()));
  Matrix matrix(0, {3, kLanes}, {}, scratch, 7);
  std::vector<Cell> row(kLanes);
  std::iota(row.begin(), row.end(), 0);
  matrix.Write(1, 1, row.data());

  std::vector<Cell> all(3 * kLanes);
  matrix.Read(0, 3, all.data());
  std::vector<Cell> expected(3 * kLanes, 7);
  std::copy(row.begin(), row.end(), expected.begin() + kLanes);
  EXPECT_EQ(all, expected);

  row[20] ^= 1;
  scratch.Write(kLanes, row);
  EXPECT_THROW(matrix.Read(0, 3, all.data()), DamagedScratch);
}

TEST(CellGather, OfTwoSwapsOfOneCellOnlyOneSeesTheOldContents) {
  for (const bool in_memory : {true, false}) {
    const TempFolder folder;
    ScratchFile scratch(folder.Path() / "scratch");
    Arena arena(1 << 20);
    Communicator alone;
    const Workers workers(2);
    Store store(arena, &scratch, alone, workers);
    const std::uint16_t id = store.Add({100, 100}, in_memory, 1).Id();
    std::vector<CellRef> a = {{70, 99, id, 5}};
    std::vector<CellRef> b = a;
    const std::vector lists = {&a, &b};
    CellGather courier(store);
    workers.Run([&] { courier.Swap(lists); });
    EXPECT_EQ(a[0].cell + b[0].cell, 1 + 5);
    b[0].column = 98;
    courier.Read(lists);
    EXPECT_EQ(a[0].cell, 5);
    EXPECT_EQ(b[0].cell, 1);
  }
}

TEST(ChangeLog, ReusesItsRoomAndOwnsUpWhenItRunsOut) {
  ChangeLog log(4);
  const auto from = [](std::uint32_t first) {
    return [=](std::size_t index) { return Change{first + static_cast<std::uint32_t>(index)}; };
  };
  log.Add(3, from(0));
  log.DropOldest(2);
  log.Add(3, from(10));
  ASSERT_FALSE(log.Overflowed());
  EXPECT_EQ(log[0].row, 2U);
  EXPECT_EQ(log[3].row, 12U);
  log.Add(1, from(20));
  EXPECT_TRUE(log.Overflowed());
}

}  // namespace
}  // namespace awari
