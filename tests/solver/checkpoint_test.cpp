#include <gtest/gtest.h>

#include <random>

#include "builds.h"
#include "db/file.h"
#include "db/folder.h"
#include "db/table_stream.h"
#include "game/rule_names.h"
#include "support/temp_folder.h"
#include "support/write_table.h"

namespace awari {
namespace {

constexpr int kCheckpointStones = kSlowBuild ? 10 : 13;

class CheckpointTest : public testing::TestWithParam<Rules> {
 protected:
  void SetUp() override {
    BuildTables({.folder = plain.Path(),
                 .rules = GetParam(),
                 .stones = kCheckpointStones,
                 .on_table = [&](const TableReport& report) { plain_sweeps = report.sweeps; }});
  }

  // Stops the last table once its values, and any bounds, are settled but for the worklist.
  void BuildAlmost(bool repair = false) {
    std::atomic<bool> stop = false;
    int worklists = GetParam() == Rules::kOware ? 2 : 1;
    Stage last = Stage::kPlans;
    BuildOptions options = Options(2);
    options.checkpoint_seconds = 0;
    options.repair = repair;
    options.stop = &stop;
    options.on_progress = [&](const BuildProgress& progress) {
      if (progress.table.stones < kCheckpointStones) return;
      if (progress.stage == Stage::kReordering && last == Stage::kWorklist) stop = --worklists == 0;
      last = progress.stage;
    };
    EXPECT_THROW(BuildTables(options), Error);
    EXPECT_EQ(std::ssize(TableBytes(folder.Path())), kCheckpointStones + (repair ? 1 : 0));
  }

  TableReport GoOn(bool repair = false) {
    TableReport last;
    BuildOptions options = Options(1);
    options.repair = repair;
    options.on_table = [&](const TableReport& report) { last = report; };
    BuildTables(options);
    EXPECT_TRUE(TableBytes(folder.Path()) == TableBytes(plain.Path()));
    EXPECT_TRUE(std::filesystem::is_empty(scratch.Path()));
    return last;
  }

  BuildOptions Options(int threads) const {
    return {.folder = folder.Path(),
            .rules = GetParam(),
            .stones = kCheckpointStones,
            .threads = threads,
            .scratch = scratch.Path()};
  }

  TempFolder plain, folder, scratch;
  int plain_sweeps = 0;
};

TEST_P(CheckpointTest, SavesMostOfTheSweeps) {
  BuildAlmost();
  const TableReport report = GoOn();
  EXPECT_GT(report.restored_bytes, BoardCount(kCheckpointStones));
  EXPECT_LT(2 * report.sweeps, plain_sweeps);
}

TEST_P(CheckpointTest, DamagedAndMissingPiecesStartOver) {
  BuildAlmost();
  const auto private_folder = std::filesystem::directory_iterator(scratch.Path())->path();
  const auto path = std::filesystem::directory_iterator(private_folder)->path();
  const std::uint64_t size = std::filesystem::file_size(path) * 9 / 10;
  std::filesystem::resize_file(path, size);
  const File file(path, File::Mode::kUpdate);
  std::mt19937_64 random(7);
  for (int hit = 0; hit < 20; ++hit) file.WriteAt(random() % size, std::vector(3, std::byte{140}));

  const TableReport report = GoOn();
  EXPECT_GT(report.restored_bytes, 0U);
  EXPECT_LT(report.restored_bytes, size - 20 * 64);
}

TEST_P(CheckpointTest, OneMadeFromAWrongTableIsNotUsedOnceThatIsRebuilt) {
  const TableId smaller{GetParam(), kCheckpointStones - 2};
  BuildTables({.folder = folder.Path(), .rules = GetParam(), .stones = kCheckpointStones - 1});
  MemoryTable wrong = LoadTable(TableReader(folder.Path(), smaller));
  for (auto& plane : wrong.planes) std::ranges::fill(plane, -smaller.stones);
  WriteTable(folder.Path(), wrong);
  BuildAlmost();
  std::filesystem::remove(TablePath(folder.Path(), smaller));
  EXPECT_EQ(GoOn().restored_bytes, 0U);
}

TEST_P(CheckpointTest, ItIsUsedIfASmallerTableIsRebuiltAsItWas) {
  BuildAlmost();
  std::filesystem::remove(TablePath(folder.Path(), {GetParam(), kCheckpointStones - 2}));
  EXPECT_GT(GoOn().restored_bytes, BoardCount(kCheckpointStones));
}

TEST_P(CheckpointTest, AnInterruptedRepairKeepsItEvenThroughAnotherBuild) {
  std::filesystem::copy(plain.Path(), folder.Path());
  const File damaged(TablePath(folder.Path(), {GetParam(), kCheckpointStones}),
                     File::Mode::kUpdate);
  damaged.WriteAt(damaged.Size() / 2, std::vector(8, std::byte{140}));
  BuildAlmost(/*repair=*/true);
  std::filesystem::remove(TablePath(folder.Path(), {GetParam(), 3}));
  BuildTables(Options(1));
  EXPECT_GT(GoOn(/*repair=*/true).restored_bytes, BoardCount(kCheckpointStones));
}

TEST_P(CheckpointTest, ThatOfATableFinishedSinceIsRemoved) {
  BuildAlmost();
  const TableId last{GetParam(), kCheckpointStones};
  std::filesystem::copy(TablePath(plain.Path(), last), folder.Path());
  std::filesystem::last_write_time(
      TablePath(folder.Path(), last),
      std::filesystem::file_time_type::clock::now() + std::chrono::seconds(1));
  std::filesystem::remove(TablePath(folder.Path(), {GetParam(), 3}));
  EXPECT_EQ(GoOn().id.stones, 3);
}

INSTANTIATE_TEST_SUITE_P(Each, CheckpointTest, testing::ValuesIn(kAllRules),
                         [](const auto& each) { return std::string(RulesName(each.param)); });

}  // namespace
}  // namespace awari
