// Packing loses nothing, however it goes.
#include <cerrno>

#include "folders.h"
#include "pack/pack_plan.h"
#include "solver/build/folder_lock.h"
#include "solver/build/missing_tables.h"
#include "solver/kernels.h"
#include "support/made_up_table.h"
#include "support/write_table.h"

namespace awari {
namespace {

constexpr Rules kRules = Rules::kAwari;
constexpr int kAllPlain = kStones + 1;

bool IsAsPackedElsewhere(const MixedFolder& folder, int stones) {
  return ReadBytes(folder.Of(stones, Form::kPacked)) ==
         ReadBytes(TablePath(BothForms(kRules), {kRules, stones}, Form::kPacked));
}

void ExpectPackedAndRemoved(const MixedFolder& folder) {
  for (int stones = kStones - 2; stones <= kStones; ++stones) {
    EXPECT_TRUE(IsAsPackedElsewhere(folder, stones));
    EXPECT_FALSE(std::filesystem::exists(folder.Of(stones)));
  }
  for (const auto& entry : std::filesystem::directory_iterator(folder.Path())) {
    EXPECT_NE(entry.path().extension(), ".partial");
  }
}

TEST(Packing, TheBytesAreTheSameWithAnyThreadsInstructionsOrPlainFormat) {
  int threads = 1;
  for (const std::string& instruction_set : InstructionSets()) {
    const MixedFolder folder(kRules, kAllPlain);
    if (threads == 1) {
      for (int stones = 0; stones <= kStones; ++stones)
        WriteTable(folder.Path(), *SolvedTable({kRules, stones}), 1);
    }
    PackOptions options = folder.Packing();
    options.threads = threads++;
    options.instruction_set = instruction_set;
    options.grain = Grain{.threads = 2, .tile_lines = 128, .thread_parts = 1};
    PackTables(options);
    ExpectPackedAndRemoved(folder);
  }
}

// At 18 stones a split has several parts, which the least memory takes a few bands at a time.
TEST(Packing, TheBytesAreTheSameInTheLeastMemory) {
  if (!kOptimised) GTEST_SKIP() << "too slow under a sanitizer";
  const TempFolder folder;
  BuildTables({.folder = folder.Path(), .stones = 18});
  PackOptions options{.folder = folder.Path(), .min_stones = 18, .threads = 2};
  const std::filesystem::path file = TablePath(folder.Path(), {kRules, 18}, Form::kPacked);
  const std::uint64_t ample = PlanPacking(options, TablesToPack(options)).arena_bytes;
  PackTables(options);
  const std::string bytes = ReadBytes(file);
  std::filesystem::remove(file);

  options.memory = 1;
  EXPECT_THAT([&] { PackTables(options); }, FailsWith(ErrorCode::kOutOfMemory, "--memory"));
  const PackPlan least = PlanPacking(options, TablesToPack(options));
  EXPECT_LT(least.arena_bytes, ample);
  options.memory = least.memory_bytes;
  PackTables(options);
  EXPECT_TRUE(ReadBytes(file) == bytes);
}

TEST(Packing, GoesOnAfterAStopAtAnyPoint) {
  for (int calls = 0; calls < 200; calls += kOptimised ? 7 : 40) {
    const MixedFolder folder(kRules, kAllPlain);
    std::atomic<bool> stop = false;
    PackOptions options = folder.Packing();
    options.stop = &stop;
    options.on_progress = [&, left = calls](const PackProgress&) mutable { stop = left-- <= 0; };
    try {
      PackTables(options);
    } catch (const Error& error) {
      ASSERT_EQ(error.Code(), ErrorCode::kInterrupted);
    }
    EXPECT_EQ(Tablebase(folder.Options()).CoveredStones(), kStones);
    if (!stop) return ExpectPackedAndRemoved(folder);
    WriteBytes(folder.Of(kStones, Form::kPacked) += ".partial", "left by a kill");
    PackTables(folder.Packing());
    ExpectPackedAndRemoved(folder);
  }
}

TEST(Packing, AFileThatTheDiskSpoilsGetsNoName) {
  const MixedFolder folder(kRules, kAllPlain);
  FileSystem spoiling = RealFileSystem();
  spoiling.pwrite = [](int descriptor, const void* bytes, std::size_t count, off_t offset) {
    std::string written(static_cast<const char*>(bytes), count);
    if (offset > 0 && count > 1000) written[count / 2] ^= 1;
    return RealFileSystem().pwrite(descriptor, written.data(), count, offset);
  };
  PackOptions options = folder.Packing();
  options.file_system = &spoiling;
  EXPECT_THAT([&] { PackTables(options); }, FailsWith(ErrorCode::kDamagedTable, "checksum"));
  EXPECT_EQ(ListTables(folder.Path(), kRules).size(), kStones + 1);
  EXPECT_TRUE(std::filesystem::exists(folder.Of(kStones)));
}

TEST(Packing, APlainFileStaysUntilThePackedOneIsSurelyOnTheDisk) {
  for (int good_syncs = 0; good_syncs < 4; ++good_syncs) {
    const MixedFolder folder(kRules, kAllPlain);
    FileSystem failing = RealFileSystem();
    failing.fsync = [left = good_syncs](int) mutable {
      errno = EIO;
      return left-- > 0 ? 0 : -1;
    };
    PackOptions options = folder.Packing();
    options.file_system = &failing;
    EXPECT_THAT([&] { PackTables(options); },
                FailsWith(ErrorCode::kSystem, folder.Path().string()));
    EXPECT_TRUE(std::filesystem::exists(folder.Of(kStones)));
  }
}

TEST(Packing, OneStoredBoardThatIsWorthLessThanItsCaptureIsFound) {
  const MixedFolder folder(kRules, kAllPlain);
  const Board board = Board::FromPits({0, 0, kStones - 4, 0, 0, 1, 1, 0, 0, 0, 0, 2});
  ASSERT_TRUE(StoredBoards::EntryOf(board));
  MemoryTable table = *SolvedTable({kRules, kStones});
  table[Plane::kValue][BoardIndex(board)] = -kStones;
  WriteTable(folder.Path(), table);
  EXPECT_THAT([&] { PackTables(folder.Packing()); },
              FailsWith(ErrorCode::kDamagedTable, " 0 0 1 1 0 0 0 0 2,"));
  EXPECT_FALSE(std::filesystem::exists(folder.Of(kStones, Form::kPacked)));
}

TEST(Packing, WrongBoardsThatAreNotStoredAreFoundByTheSample) {
  const MixedFolder folder(kRules, kAllPlain);
  MemoryTable table = *SolvedTable({kRules, kStones});
  for (const Board& board : SomeBoards(kStones, BoardCount(kStones) / 100)) {
    if (!StoredBoards::EntryOf(board)) table[Plane::kValue][BoardIndex(board)] = kStones;
  }
  WriteTable(folder.Path(), table);
  EXPECT_THAT([&] { PackTables(folder.Packing()); },
              FailsWith(ErrorCode::kDamagedTable, "another value"));
  EXPECT_FALSE(std::filesystem::exists(folder.Of(kStones, Form::kPacked)));
}

TEST(Packing, RemovesNothingWhileATableThatIsReliedOnIsMissing) {
  // No probe of the sample need reach the smallest.
  for (const int gone : {0, kStones - 3}) {
    const MixedFolder folder(kRules, 0);
    folder.Copy(kStones, Form::kPlain);
    std::filesystem::remove(folder.Of(gone, Form::kPacked));
    EXPECT_THAT([&] { PackTables(folder.Packing()); },
                FailsWith(ErrorCode::kMissingTable, folder.Of(gone).string()));
    EXPECT_TRUE(std::filesystem::exists(folder.Of(kStones)));
  }
}

TEST(Packing, RemovesNothingWhileATableThatIsReliedOnIsDamaged) {
  for (const int damaged : {0, kStones - 2}) {
    const MixedFolder folder(kRules, kAllPlain);
    folder.Copy(kStones, Form::kPacked);
    std::string bytes = ReadBytes(folder.Of(damaged));
    bytes.back() ^= 1;  // where the sample is unlikely to look
    WriteBytes(folder.Of(damaged), bytes);
    PackOptions options = folder.Packing();
    options.min_stones = kStones;
    options.on_damage = [](const Error& error) { ADD_FAILURE() << error.what(); };
    EXPECT_THAT([&] { PackTables(options); },
                FailsWith(ErrorCode::kDamagedTable, folder.Of(damaged).string()));
    EXPECT_TRUE(std::filesystem::exists(folder.Of(kStones)));
  }
}

TEST(Packing, ADamagedPackedFileIsMadeAgainBeforeThePlainOneGoes) {
  const MixedFolder folder(kRules, kAllPlain);
  for (const int stones : {kStones, kStones - 1}) folder.Copy(stones, Form::kPacked);
  std::string bytes = ReadBytes(folder.Of(kStones, Form::kPacked));
  bytes.back() ^= 1;
  WriteBytes(folder.Of(kStones, Form::kPacked), bytes);
  PackOptions options = folder.Packing();
  int damaged = 0;
  std::vector<bool> packed_already;
  options.on_damage = [&](const Error&) { ++damaged; };
  options.on_table = [&](const PackReport& report) {
    packed_already.push_back(report.packed_already);
  };
  PackTables(options);
  EXPECT_EQ(damaged, 1);
  EXPECT_EQ(packed_already, (std::vector{false, true, false}));
  ExpectPackedAndRemoved(folder);
}

TEST(Packing, WaitsForNoBuild) {
  const MixedFolder folder(kRules, kAllPlain);
  const FolderLock lock(folder.Path(), kRules, RealFileSystem());
  EXPECT_THAT([&] { PackTables(folder.Packing()); }, FailsWith(ErrorCode::kLocked, ""));
}

TEST(Packing, ABuildForPackingMakesOnlyThePlainTablesThatItNeeds) {
  const TempFolder folder;
  for (int stones = 0; stones <= 26; ++stones) {
    WriteBytes(
        TablePath(folder.Path(), {kRules, stones}, stones > 20 ? Form::kPacked : Form::kPlain), "");
  }
  const auto made = [&](int stones, bool for_packing) {
    std::vector<int> all;
    for (const TableId id :
         AbsentTables({.folder = folder.Path(), .stones = stones, .for_packing = for_packing})) {
      all.push_back(id.stones);
    }
    return all;
  };
  EXPECT_THAT(made(26, true), testing::IsEmpty());
  EXPECT_EQ(made(22, false), (std::vector{21, 22}));
  EXPECT_EQ(made(27, true), (std::vector{21, 22, 23, 24, 25, 27}));
  WriteBytes(TablePath(folder.Path(), {kRules, 27}), "");  // built, and still to be packed
  EXPECT_EQ(made(27, true), (std::vector{21, 22, 23, 24, 25}));
}

TEST(Packing, TheFullGameIsPlannedWithinFourGibibytes) {
  const TempFolder folder;
  const BuildOptions build{.folder = folder.Path(),
                           .stones = kMaxStones,
                           .threads = 8,
                           .memory = std::uint64_t{4} << 30};
  const PackPlan plan =
      PlanPackingAfter(build, PlanBuild(MissingTables(build), ResourcesOf(build)));
  EXPECT_EQ(plan.steps.size(), 27);
  EXPECT_LE(plan.memory_bytes, build.memory);
}

}  // namespace
}  // namespace awari
