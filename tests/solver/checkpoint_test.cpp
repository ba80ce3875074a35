#include <gtest/gtest.h>

#include <random>

#include "builds.h"
#include "db/file.h"
#include "game/rule_names.h"
#include "support/temp_folder.h"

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
  void BuildAlmost() {
    std::atomic<bool> stop = false;
    int worklists = GetParam() == Rules::kOware ? 2 : 1;
    Stage last = Stage::kPlans;
    BuildOptions options = Options(2);
    options.checkpoint_seconds = 0;
    options.stop = &stop;
    options.on_progress = [&](const BuildProgress& progress) {
      if (progress.table.stones < kCheckpointStones) return;
      if (progress.stage == Stage::kReordering && last == Stage::kWorklist) stop = --worklists == 0;
      last = progress.stage;
    };
    EXPECT_THROW(BuildTables(options), Error);
    EXPECT_EQ(TableBytes(folder.Path()).size(), static_cast<std::size_t>(kCheckpointStones));
  }

  TableReport GoOn() {
    TableReport last;
    BuildOptions options = Options(1);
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

INSTANTIATE_TEST_SUITE_P(Each, CheckpointTest, testing::ValuesIn(kAllRules),
                         [](const auto& each) { return std::string(RulesName(each.param)); });

}  // namespace
}  // namespace awari
