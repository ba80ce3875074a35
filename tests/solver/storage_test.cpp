#include <gtest/gtest.h>

#include <numeric>

#include "solver/cluster/partition.h"
#include "solver/stages/change_log.h"
#include "solver/storage/scratch_rows.h"
#include "support/temp_folder.h"

namespace awari {
namespace {

TEST(Partition, DealsEveryStripToOneRank) {
  for (const std::size_t ranks : {1, 2, 3, 7}) {
    for (const Range strips : {Range{0, 1}, {0, 21}, {5, 6}, {5, 5}, {8, 30}}) {
      std::size_t dealt = 0;
      for (Partition owner{0, ranks}; owner.rank < ranks; ++owner.rank) {
        const Range local = owner.Local(strips);
        EXPECT_LE(local.Size(), owner.Most(strips));
        for (std::size_t at = local.first; at < local.end; ++at, ++dealt) {
          const std::size_t strip = owner.Global(at);
          ASSERT_TRUE(owner.Owns(strip) && strips.first <= strip && strip < strips.end);
          ASSERT_EQ(owner.Local(strip), at);
        }
      }
      EXPECT_EQ(dealt, strips.Size());
    }
  }
}

TEST(ScratchRows, GivesBackWhatWasWrittenAndRefusesADamagedPage) {
  const TempFolder folder;
  ScratchFile file(folder.Path() / "scratch");
  EXPECT_TRUE(std::filesystem::is_empty(folder.Path()));
  constexpr std::size_t kRowBytes = ScratchRows::kPageBytes + kLanes;
  ScratchRows rows(file, 3, kRowBytes);
  std::vector<Cell> cells(3 * kRowBytes);
  std::iota(cells.begin(), cells.end(), 0);
  rows.Write(rows.PagesOf({0, 3}), cells.data());
  std::vector<Cell> found(cells.size());
  rows.Read(rows.PagesOf({0, 3}), found.data());
  EXPECT_EQ(found, cells);

  std::vector<Cell> wrong = {static_cast<Cell>(cells[2 * kRowBytes - 1] ^ 1)};
  file.Write(2 * kRowBytes - 1, wrong);
  rows.Read(rows.PageAt(1, 0), found.data());
  EXPECT_EQ(found[0], cells[kRowBytes]);
  EXPECT_THROW(rows.Read(rows.PageAt(1, kRowBytes - 1), found.data()), DamagedScratch);
  EXPECT_THROW(rows.Read(rows.PagesOf({0, 3}), found.data()), DamagedScratch);
}

TEST(ScratchRows, WritesOnlyThePagesThatDifferAcrossAnyStripes) {
  const TempFolder folder;
  ScratchFile file(folder.Path() / "scratch", /*threads=*/2);
  constexpr std::size_t kRows = 700;
  constexpr std::size_t kRowBytes = 3 * ScratchRows::kPageBytes + kLanes;
  ScratchRows rows(file, kRows, kRowBytes);
  std::vector<Cell> cells(kRows * kRowBytes);
  for (std::size_t at = 0; at < cells.size(); ++at) cells[at] = static_cast<Cell>(at % 251);
  rows.Write(rows.PagesOf({0, kRows}), cells.data());
  ++cells[5];
  ++cells.back();
  rows.Write(rows.PagesOf({0, kRows}), cells.data());
  EXPECT_EQ(file.BytesMoved(), cells.size() + ScratchRows::kPageBytes + kLanes);
  std::vector<Cell> found(cells.size());
  rows.Read(rows.PagesOf({0, kRows}), found.data());
  EXPECT_TRUE(found == cells);
}

TEST(ChangeLog, ReusesItsRoomAndOwnsUpWhenItRunsOut) {
  ChangeLog log(4);
  log.Add(std::vector<Change>{{0}, {1}, {2}});
  log.DropOldest(2);
  log.Add(std::vector<Change>{{10}, {11}, {12}});
  ASSERT_FALSE(log.Overflowed());
  EXPECT_EQ(log[0].row, 2U);
  EXPECT_EQ(log[3].row, 12U);
  log.Add(std::vector<Change>{{20}});
  EXPECT_TRUE(log.Overflowed());
}

}  // namespace
}  // namespace awari
