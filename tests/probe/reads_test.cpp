// What each kind of probe reads, and what it leaves open.
#include <gtest/gtest.h>

#include <barrier>
#include <latch>
#include <random>
#include <thread>

#include "db/folder.h"
#include "probe/lookup/open_tables.h"
#include "probe/lookup/tablebase.h"
#include "support/made_up_table.h"
#include "support/temp_folder.h"
#include "support/write_table.h"

namespace awari {
namespace {

class Reads : public testing::TestWithParam<std::uint32_t> {
 protected:
  static constexpr int kStones = 9;

  Reads() {
    system.pread = [this](int descriptor, void* bytes, std::size_t count, off_t offset) {
      ++reads;
      if (on_read) on_read();
      return RealFileSystem().pread(descriptor, bytes, count, offset);
    };
  }

  TablebaseOptions Options(Rules rules) {
    WriteTable(folder.Path(), MadeUpTable({rules, kStones}), GetParam());
    return {.folder = folder.Path(), .rules = rules, .file_system = &system};
  }

  Board AnyBoard() { return BoardAt(kStones, random() % BoardCount(kStones)); }

  TempFolder folder;
  FileSystem system = RealFileSystem();
  std::atomic<int> reads = 0;
  std::function<void()> on_read;
  std::mt19937_64 random{1};
  // In different blocks of one index page.
  const Board first{HalfAt(4, 0), HalfAt(5, 0)};
  const Board last{Half::InPit(0, 4), Half::InPit(0, 5)};
};

INSTANTIATE_TEST_SUITE_P(, Reads, testing::ValuesIn(kAllFormats),
                         testing::PrintToStringParamName());

TEST_P(Reads, AMissTakesOneOnceItsIndexPageIsKnownAndAHitNone) {
  const Tablebase tables(Options(Rules::kAwari));
  EXPECT_FALSE(tables.ProbeCached(first));
  EXPECT_EQ(reads, 0);
  tables.Probe(first);
  reads = 0;
  EXPECT_EQ(tables.ProbeCached(first), MadeUpBounds(Rules::kAwari, first));
  EXPECT_EQ(tables.Probe(first), MadeUpBounds(Rules::kAwari, first));
  EXPECT_FALSE(tables.ProbeCached(last));
  EXPECT_EQ(reads, 0);
  EXPECT_EQ(tables.Probe(last), MadeUpBounds(Rules::kAwari, last));
  EXPECT_EQ(reads, 1);
  const auto [hits, misses, blocks] = tables.Counters();
  EXPECT_EQ(std::tuple(hits, misses, blocks), std::tuple(2U, 4U, 2U));
}

TEST_P(Reads, TheCachedProbeWantsEveryPlaneAndForgetsADeletedTable) {
  const Tablebase tables(Options(Rules::kOware));
  tables.ProbeLower(first);
  EXPECT_FALSE(tables.ProbeCached(first));
  tables.Probe(first);
  EXPECT_EQ(tables.ProbeCached(first), MadeUpBounds(Rules::kOware, first));
  std::filesystem::remove(TablePath(folder.Path(), {Rules::kOware, kStones}));
  tables.RefreshResident();
  EXPECT_FALSE(tables.ProbeCached(first));
  for (const auto& descriptor : std::filesystem::directory_iterator("/proc/self/fd")) {
    std::error_code closed;
    EXPECT_NE(std::filesystem::read_symlink(descriptor, closed).parent_path(), folder.Path());
  }
}

TEST_P(Reads, ABatchDecodesEachBlockOnceWhateverTheCache) {
  std::vector<Board> boards(BoardCount(kStones));
  for (std::size_t index = 0; index < boards.size(); ++index)
    boards[index] = BoardAt(kStones, index);
  std::shuffle(boards.begin(), boards.end(), random);
  for (const std::uint64_t cache_bytes : {0, 1 << 24}) {
    TablebaseOptions options = Options(Rules::kOware);
    options.cache_bytes = cache_bytes;
    const Tablebase tables(options);
    std::vector<std::optional<Bounds>> answers(boards.size());
    tables.ProbeBatch(boards, answers);
    for (std::size_t at = 0; at < boards.size(); ++at) {
      ASSERT_EQ(answers[at], MadeUpBounds(Rules::kOware, boards[at]));
    }
    EXPECT_EQ(tables.Counters().misses, boards.size());
    EXPECT_EQ(tables.Counters().blocks,
              SplitGrid({Rules::kOware, kStones}, 1 << BlockBitsOf(GetParam())).Count());
    EXPECT_EQ(tables.ProbeCached(last).has_value(), cache_bytes > 0);
  }
}

TEST_P(Reads, AWindowIsSettledOrGetsAllThatIsKnown) {
  for (const Rules rules : {Rules::kZodi, Rules::kOware}) {
    const Tablebase tables(Options(rules));
    constexpr int kRounds = 3000;
    for (int round = 0; round < kRounds; ++round) {
      const Board board = AnyBoard();
      const Bounds truth = MadeUpBounds(rules, board);
      const int alpha = static_cast<int>(random() % 24) - 12;
      const int beta = alpha + 1 + static_cast<int>(random() % 3);
      const Bounds bounds = tables.ProbeWindow(board, alpha, beta).value();
      ASSERT_TRUE(bounds.lower <= truth.lower && truth.upper <= bounds.upper);
      ASSERT_TRUE(bounds.lower <= bounds.estimate && bounds.estimate <= bounds.upper);
      ASSERT_TRUE(bounds.lower >= beta || bounds.upper <= alpha || bounds == truth);
    }
    const CacheCounters counters = tables.Counters();
    EXPECT_LT(counters.hits + counters.misses, kRounds * (rules == Rules::kOware ? 2U : 1U));
    EXPECT_FALSE(tables.ProbeWindow(BoardAt(3, 0), 5, 6));
  }
}

TEST_P(Reads, ATableThatChangesAtTheWorstMomentsIsNotCalledDamaged) {
  for (const std::uint64_t resident_bytes : {0, 1 << 20}) {
    for (const bool deleted : {false, true}) {
      TablebaseOptions options = Options(Rules::kAwari);
      options.resident_bytes = resident_bytes;
      const std::filesystem::path path = TablePath(folder.Path(), {Rules::kAwari, kStones});
      const std::string whole = ReadBytes(path);
      // Twice, the file that is opened has been cut, and another then takes its name.
      system.open = [&, mishaps = 2](const char* name, int flags, mode_t mode) mutable {
        const int descriptor = RealFileSystem().open(name, flags, mode);
        if (mishaps-- <= 0) return descriptor;
        std::filesystem::resize_file(path, 100);
        std::filesystem::remove(path);
        if (!deleted || mishaps > 0) WriteBytes(path, whole);
        return descriptor;
      };
      EXPECT_EQ(Tablebase(options).Probe(first),
                deleted ? std::nullopt : std::optional(MadeUpBounds(Rules::kAwari, first)));
    }
  }
}

TEST_P(Reads, ThreadsGetDescriptorsOfTheirOwnOnlyIfTheyKeepMeeting) {
  constexpr FolderWatch::Version kPlain = 2;
  const TableFiles files(Options(Rules::kAwari).folder, Rules::kAwari, {});
  OpenTables tables(files, system);
  for (const int count : {1, 2}) {
    std::barrier turn(count);
    std::vector<std::jthread> threads(count);
    std::atomic<int> changes = 0;
    for (int me = 0; me < count; ++me) {
      threads[me] = std::jthread([&, me] {
        OpenTables::Lease lease(tables);
        const OpenTable* table = lease.Table(kStones, kPlain);
        for (int round = 0; round < 40; ++round) {
          turn.arrive_and_wait();
          for (int read = 0; round % count == me && read < 1024; ++read) {
            const OpenTable* now = lease.Table(kStones, kPlain);
            changes += std::exchange(table, now) != now ? 1 : 0;
          }
        }
        EXPECT_EQ(table->opening, 1U);  // so they still share the cached index pages
      });
    }
    threads.clear();
    EXPECT_LE(changes, count == 1 ? 0 : 2);
    EXPECT_GE(changes, count - 1);
  }
}

TEST_P(Reads, OneThatHangsHoldsUpNoOtherThread) {
  const Tablebase tables(Options(Rules::kAwari));
  tables.Probe({Half(), Half::InPit(0, kStones)});
  std::latch hanging(1);
  std::latch go_on(1);
  on_read = [&, main = std::this_thread::get_id(), begun = false]() mutable {
    if (std::this_thread::get_id() == main || std::exchange(begun, true)) return;
    hanging.count_down();
    go_on.wait();
  };
  const std::jthread slow(
      [&] { EXPECT_EQ(tables.Probe(first), MadeUpBounds(Rules::kAwari, first)); });
  hanging.wait();
  for (const Board& board : {first, last})
    EXPECT_EQ(tables.Probe(board), MadeUpBounds(Rules::kAwari, board));
  go_on.count_down();
}

}  // namespace
}  // namespace awari
