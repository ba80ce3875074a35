#include <gtest/gtest.h>

#include "builds.h"
#include "db/folder.h"
#include "db/table_check.h"
#include "db/table_stream.h"
#include "game/rule_names.h"
#include "solver/build/capacity_check.h"
#include "solver/build/on_demand_tables.h"
#include "solver/kernels.h"
#include "support/temp_folder.h"
#include "support/write_table.h"
#include "thread_communicator.h"

namespace awari {
namespace {

TEST(Build, GivesTheSameBytesForAnyThreadsAndInstructionSet) {
  constexpr int kStones = kSlowBuild ? 9 : 13;
  for (const Rules rules : kAllRules) {
    const TempFolder plain;
    BuildTables({.folder = plain.Path(), .rules = rules, .stones = kStones, .threads = 1});
    ASSERT_EQ(TableBytes(plain.Path()).size(), kStones + 1U);
    int threads = 2;
    for (const std::string& instruction_set : InstructionSets()) {
      const TempFolder other;
      BuildTables({.folder = other.Path(),
                   .rules = rules,
                   .stones = kStones,
                   .threads = threads++,
                   .instruction_set = instruction_set,
                   .grain = kFineGrain});
      EXPECT_TRUE(TableBytes(other.Path()) == TableBytes(plain.Path()))
          << RulesName(rules) << " " << instruction_set;
    }
  }
}

TEST(Build, WritesWhatTheSimpleWriterDoes) {
  const TempFolder built;
  const TempFolder written;
  BuildTables({.folder = built.Path(), .rules = Rules::kOware, .stones = 10});
  OnDemandTables small;
  Sources sources;
  for (int stones = 0; stones <= 10; ++stones) {
    if (stones >= 2)
      sources[stones - 2] = FingerprintOf({written.Path(), {Rules::kOware, stones - 2}});
    WriteTable(written.Path(), *small.Get({Rules::kOware, stones}), kFormatVersion, sources);
  }
  EXPECT_TRUE(TableBytes(built.Path()) == TableBytes(written.Path()));
}

// Each rank goes through several batches of parts, and some splits have several parts.
TEST(Build, GivesTheSameBytesWhenRanksWriteManyParts) {
  constexpr int kStones = kSlowBuild ? 9 : 17;
  const TempFolder plain;
  const TempFolder shared;
  BuildTables({.folder = plain.Path(), .stones = kStones, .threads = 3});
  ThreadCommunicator::Run(2, [&](Communicator& communicator) {
    BuildTables({.folder = shared.Path(),
                 .stones = kStones,
                 .threads = 1,
                 .communicator = &communicator,
                 .grain = Grain{.tile_lines = 1024, .thread_bytes = 512 << 10, .thread_parts = 1}});
  });
  EXPECT_TRUE(TableBytes(shared.Path()) == TableBytes(plain.Path()));
}

// As on machines with a scratch disk each. A rank finds again only the pieces that it saved itself.
TEST(Build, RanksWithAScratchFolderEachStopAndGoOn) {
  constexpr int kStones = 9;
  const TempFolder plain;
  const TempFolder shared;
  const std::array<TempFolder, 2> scratch;
  BuildTables({.folder = plain.Path(), .stones = kStones});
  const auto options_of = [&](Communicator& communicator) {
    return BuildOptions{.folder = shared.Path(),
                        .stones = kStones,
                        .threads = 2,
                        .scratch = scratch[communicator.Rank()].Path(),
                        .checkpoint_seconds = 0,
                        .communicator = &communicator,
                        .grain = kFineGrain};
  };
  ThreadCommunicator::Run(2, [&](Communicator& communicator) {
    BuildOptions options = options_of(communicator);
    options.on_progress = [](const BuildProgress& progress) {
      if (progress.table.stones == kStones && progress.stage == Stage::kReordering)
        throw std::range_error("stop");
    };
    EXPECT_THROW(BuildTables(options), std::range_error);
  });
  ThreadCommunicator::Run(2, [&](Communicator& communicator) {
    BuildOptions options = options_of(communicator);
    TableReport last;
    options.on_table = [&](const TableReport& report) { last = report; };
    BuildTables(options);
    EXPECT_GT(last.restored_bytes, 0U);
  });
  EXPECT_TRUE(TableBytes(shared.Path()) == TableBytes(plain.Path()));
  for (const TempFolder& folder : scratch) EXPECT_TRUE(std::filesystem::is_empty(folder.Path()));
}

TEST(Build, GoesOnFromTablesOfFormatOneAndLeavesThemAsTheyAre) {
  const TempFolder plain;
  const TempFolder mixed;
  BuildTables({.folder = plain.Path(), .rules = Rules::kOware, .stones = 10});
  for (const int stones : {0, 1, 2, 3, 5, 6, 7, 9}) {
    WriteTable(mixed.Path(), LoadTable({plain.Path(), {Rules::kOware, stones}}), /*format=*/1);
  }
  auto expected = TableBytes(mixed.Path());
  expected.merge(TableBytes(plain.Path()));
  BuildTables({.folder = mixed.Path(), .rules = Rules::kOware, .stones = 10, .repair = true});
  EXPECT_TRUE(TableBytes(mixed.Path()) == expected);
}

TEST(Build, IsRefusedWhileAnotherHoldsTheSameTablesButNotOthers) {
  const TempFolder folder;
  const BuildOptions second{.folder = folder.Path(), .stones = 3};
  BuildOptions first = second;
  bool tried = false;
  first.on_plan = [&](const BuildPlan&) {
    EXPECT_EQ(CodeOfBuild(second), ErrorCode::kLocked);
    BuildTables({.folder = folder.Path(), .rules = Rules::kZodi, .stones = 3});
    tried = true;
  };
  BuildTables(first);
  EXPECT_TRUE(tried);
  EXPECT_EQ(TableBytes(folder.Path()).size(), 8U);
}

TEST(Build, NamesASmallerTableThatGoesMissing) {
  const TempFolder folder;
  BuildTables({.folder = folder.Path(), .stones = 4});
  const std::filesystem::path lost = TablePath(folder.Path(), {Rules::kAwari, 2});
  try {
    BuildTables({.folder = folder.Path(), .stones = 5, .on_plan = [&](const BuildPlan&) {
                   std::filesystem::remove(lost);
                 }});
    FAIL();
  } catch (const Error& error) {
    EXPECT_EQ(error.Code(), ErrorCode::kMissingTable);
    EXPECT_NE(std::string(error.what()).find(lost), std::string::npos);
  }
}

TEST(Build, RefusesWhatCannotFitBeforeItStarts) {
  const TempFolder folder;
  EXPECT_EQ(CodeOfBuild({.folder = folder.Path(), .stones = 30, .memory = 1 << 20}),
            ErrorCode::kOutOfMemory);
  EXPECT_EQ(CodeOfBuild({.folder = folder.Path(), .stones = 49}), ErrorCode::kBadInput);
  BuildPlan vast{{1, 1}, {{.disk_bytes = std::uint64_t{1} << 62}}};
  const BuildOptions elsewhere{.folder = folder.Path() / "not" / "yet"};
  EXPECT_TRUE(Capacity(elsewhere).Refusal(vast));
  EXPECT_TRUE(TableBytes(folder.Path()).empty());
}

}  // namespace
}  // namespace awari
