#include "probe/lookup/tablebase.h"

#include <gtest/gtest.h>

#include <atomic>
#include <latch>
#include <random>
#include <thread>

#include "awari/error.h"
#include "db/folder.h"
#include "game/moves.h"
#include "probe/lookup/move_values.h"
#include "support/made_up_table.h"
#include "support/temp_folder.h"
#include "support/write_table.h"

namespace awari {
namespace {

constexpr int kMadeUpStones = 9;  // the smallest table with splits of several blocks

// The formats take turns.
const std::filesystem::path& MadeUpFolder() {
  static const TempFolder folder;
  if (std::filesystem::is_empty(folder.Path())) {
    for (const Rules rules : kAllRules) {
      for (int stones = 0; stones <= kMadeUpStones; ++stones) {
        WriteTable(folder.Path(), MadeUpTable({rules, stones}),
                   kAllFormats[(stones + static_cast<int>(rules)) % 2]);
      }
    }
  }
  return folder.Path();
}

std::vector<Board> SomeBoards(int fewest, int most, int count, std::uint64_t seed = 1) {
  std::mt19937_64 random(seed);
  std::vector<Board> boards(count);
  for (Board& board : boards) {
    const int stones = fewest + static_cast<int>(random() % (most - fewest + 1));
    board = BoardAt(stones, random() % BoardCount(stones));
  }
  return boards;
}

Board OneBoard(int stones) { return BoardAt(stones, BoardCount(stones) / 3); }

TEST(Tablebase, AnswersAlikeWhateverItsMemory) {
  const std::vector<Board> boards = SomeBoards(0, kMadeUpStones + 1, 1000);
  for (const Rules rules : kAllRules) {
    for (const auto& [cache, resident] :
         {std::pair{0, 0}, {1 << 22, 0}, {0, 50'000}, {0, 1 << 30}}) {
      const Tablebase tables(
          {MadeUpFolder(), rules, std::uint64_t(cache), std::uint64_t(resident)});
      std::vector<std::optional<Bounds>> batch(boards.size(), Bounds());
      tables.ProbeBatch(boards, batch);
      for (std::size_t at = 0; at < boards.size(); ++at) {
        const Board& board = boards[at];
        if (board.Stones() > kMadeUpStones) {
          ASSERT_FALSE(batch[at] || tables.Probe(board) || tables.ProbeLower(board) ||
                       tables.ProbeUpper(board) || tables.ProbeEstimate(board));
          continue;
        }
        const Bounds bounds = MadeUpBounds(rules, board);
        ASSERT_EQ(batch[at], bounds);
        ASSERT_EQ(tables.Probe(board), bounds);
        ASSERT_EQ(tables.ProbeLower(board), bounds.lower);
        ASSERT_EQ(tables.ProbeUpper(board), bounds.upper);
        ASSERT_EQ(tables.ProbeEstimate(board), bounds.estimate);
      }
    }
  }
}

TEST(Tablebase, KeepsTheSmallestTablesThatFitResident) {
  // The tables of 0 to 4 stones have 1820 boards, and under oware three bytes for each.
  EXPECT_EQ(Tablebase({.resident_bytes = 1819}).BudgetedStones(), 3);
  EXPECT_EQ(Tablebase({}).BudgetedStones(), -1);
  const Tablebase tables(
      {.folder = MadeUpFolder(), .rules = Rules::kOware, .resident_bytes = 3 * 1820});
  EXPECT_EQ(tables.BudgetedStones(), 4);
  EXPECT_FALSE(tables.ProbeResident(OneBoard(4)));
  tables.Preload(3);
  EXPECT_EQ(tables.ProbeResident(OneBoard(3)), MadeUpBounds(Rules::kOware, OneBoard(3)));
  EXPECT_FALSE(tables.ProbeResident(OneBoard(4)));
  for (const int stones : {4, 5}) tables.Probe(OneBoard(stones));
  EXPECT_TRUE(tables.ProbeResident(OneBoard(4)));
  EXPECT_FALSE(tables.ProbeResident(OneBoard(5)));
}

TEST(Tablebase, AsksOnceForWhatTheFolderLacks) {
  std::vector<int> asked;
  const Tablebase tables({.folder = MadeUpFolder(),
                          .supply =
                              [&](TableId id) {
                                asked.push_back(id.stones);
                                return std::make_shared<const MemoryTable>(MadeUpTable(id));
                              },
                          .supplied_stones = 10});
  EXPECT_EQ(tables.CoveredStones(), 10);
  EXPECT_TRUE(asked.empty());
  for (const Board& board : SomeBoards(8, 10, 20)) {
    EXPECT_EQ(tables.Probe(board), MadeUpBounds(Rules::kAwari, board));
  }
  EXPECT_FALSE(tables.Probe(OneBoard(11)));
  EXPECT_EQ(asked, std::vector{10});
}

TEST(Tablebase, AResidentProbeDoesNotWaitForATableThatIsLoading) {
  std::latch loading(1);
  std::latch probed(1);
  const Tablebase tables({.supply =
                              [&](TableId id) {
                                loading.count_down();
                                probed.wait();
                                return std::make_shared<const MemoryTable>(MadeUpTable(id));
                              },
                          .supplied_stones = 3});
  std::thread loader([&] { tables.Probe(OneBoard(3)); });
  loading.wait();
  EXPECT_FALSE(tables.ProbeResident(OneBoard(3)));
  probed.count_down();
  loader.join();
  EXPECT_TRUE(tables.ProbeResident(OneBoard(3)));
}

TEST(Tablebase, FindsTablesThatAppearOrAreRepaired) {
  for (const std::uint64_t resident : {0, 1 << 20}) {
    const TempFolder parent;
    const std::filesystem::path folder = parent.Path() / "later";
    const Tablebase tables({.folder = folder, .resident_bytes = resident});
    EXPECT_EQ(tables.CoveredStones(), -1);
    EXPECT_FALSE(tables.Probe(OneBoard(3)));

    std::filesystem::create_directory(folder);
    WriteMadeUpTables(folder, Rules::kAwari, 3);
    EXPECT_EQ(tables.CoveredStones(), 3);
    const std::filesystem::path file = TablePath(folder, {Rules::kAwari, 3});
    std::string bytes = ReadBytes(file);
    bytes.back() ^= 1;
    WriteBytes(file, bytes);
    const Board last{Half::InPit(0, 3), Half()};
    EXPECT_THROW(tables.Probe(last), Error);

    WriteTable(folder, MadeUpTable({Rules::kAwari, 3}));
    EXPECT_EQ(tables.Probe(last), MadeUpBounds(Rules::kAwari, last));
  }
}

// Every board of the table is worth `value`.
void WriteLevelTable(const std::filesystem::path& folder, int stones, int value) {
  MemoryTable table{{Rules::kAwari, stones}};
  table[Plane::kValue].assign(BoardCount(stones), static_cast<std::int8_t>(value));
  WriteTable(folder, table);
}

TEST(Tablebase, DropsATableThatIsDeletedRebuiltOrWrittenOver) {
  const Board board = OneBoard(3);
  for (const std::uint64_t resident : {0, 1 << 20}) {
    const TempFolder folder;
    const std::filesystem::path file = TablePath(folder.Path(), {Rules::kAwari, 3});
    const Tablebase tables({.folder = folder.Path(), .resident_bytes = resident});
    const auto probe_afresh = [&] {
      tables.Refresh();
      return tables.Probe(board);
    };
    WriteLevelTable(folder.Path(), 3, 1);
    const std::string first = ReadBytes(file);
    EXPECT_EQ(tables.Probe(board), Bounds::Exactly(1));
    WriteLevelTable(folder.Path(), 3, 2);
    EXPECT_EQ(probe_afresh(), Bounds::Exactly(2));

    std::filesystem::remove(file);
    tables.RefreshResident();
    EXPECT_FALSE(tables.ProbeResident(board) || tables.Probe(board) || tables.Has(3));
    WriteLevelTable(folder.Path(), 3, 3);
    EXPECT_EQ(tables.Probe(board), Bounds::Exactly(3));

    // Without a Refresh, and in place, which only the file's time shows.
    constexpr std::chrono::milliseconds kTickOfTheClocks{25};
    std::this_thread::sleep_for(kTickOfTheClocks);
    WriteBytes(file, first);
    std::this_thread::sleep_for(kTickOfTheClocks);
    EXPECT_EQ(tables.Probe(board), Bounds::Exactly(1));
    EXPECT_EQ(tables.Changes(), 3U);
  }
}

TEST(Tablebase, ThreadsProbeOnWhileATableIsReplaced) {
  for (const std::uint64_t resident : {0, 1 << 20}) {
    const TempFolder folder;
    WriteLevelTable(folder.Path(), 3, 1);
    const Tablebase tables({.folder = folder.Path(), .resident_bytes = resident});
    const std::jthread reader([&](const std::stop_token& stop) {
      while (!stop.stop_requested()) {
        EXPECT_GT(tables.ProbeResident(OneBoard(3)).value_or(Bounds::Exactly(1)).lower, 0);
        EXPECT_GT(tables.ProbeLower(OneBoard(3)), 0);
      }
    });
    for (int round = 0; round < 30; ++round) {
      WriteLevelTable(folder.Path(), 3, 1 + round % 3);
      tables.Refresh();
      ASSERT_EQ(tables.ProbeLower(OneBoard(3)), 1 + round % 3);
    }
  }
}

TEST(Tablebase, CanLeaveAllLoadingToPreload) {
  const Tablebase tables(
      {.folder = MadeUpFolder(),
       .resident_bytes = 1 << 20,
       .supply = [](TableId id) { return std::make_shared<const MemoryTable>(MadeUpTable(id)); },
       .supplied_stones = 10,
       .load_on_use = false});
  EXPECT_EQ(tables.Probe(OneBoard(3)), MadeUpBounds(Rules::kAwari, OneBoard(3)));
  EXPECT_FALSE(tables.ProbeResident(OneBoard(3)) || tables.Has(10) || tables.Probe(OneBoard(10)));
  tables.Preload();
  EXPECT_TRUE(tables.ProbeResident(OneBoard(3)) && tables.Has(10) && tables.Probe(OneBoard(10)));
}

TEST(Tablebase, ThreadsMakeTheirFirstProbesAtOnceBesideADamagedTable) {
  constexpr int kThreads = 6;
  const TempFolder folder;
  std::filesystem::copy(MadeUpFolder(), folder.Path());
  std::filesystem::resize_file(TablePath(folder.Path(), {Rules::kOware, 5}), 4000);
  for (const std::uint64_t resident : {0, 10'000, 100'000}) {
    const Tablebase tables({folder.Path(), Rules::kOware, 100'000, resident});
    std::latch start(kThreads);
    std::atomic<int> wrong = 0;
    const auto probe = [&](int thread) {
      const std::vector<Board> boards =
          SomeBoards(thread == 0 ? 5 : 0, thread == 0 ? 5 : 9, 200, thread / 2);
      start.arrive_and_wait();
      for (const Board& board : boards) {
        try {
          wrong += tables.Probe(board) != MadeUpBounds(Rules::kOware, board) || board.Stones() == 5;
        } catch (const Error& error) {
          wrong += board.Stones() != 5 || error.Code() != ErrorCode::kDamagedTable;
        }
      }
    };
    {
      std::array<std::jthread, kThreads> threads;
      for (int thread = 0; thread < kThreads; ++thread)
        threads[thread] = std::jthread(probe, thread);
    }
    EXPECT_EQ(wrong, 0);
  }
}

TEST(ProbeMoves, TellsAnIllegalMoveFromOneWithoutATable) {
  const Tablebase tables({.folder = MadeUpFolder(), .rules = Rules::kOware});
  const std::vector<Board> boards = SomeBoards(0, kMadeUpStones + 3, 1000);
  std::vector<MoveValues> answers(boards.size());
  ProbeMoves(tables, boards, answers);
  for (std::size_t at = 0; at < boards.size(); ++at) {
    MoveValues expected;
    for (const Move& move : LegalMoves(Rules::kOware, boards[at])) {
      expected[move.pit].legal = true;
      if (move.next.Stones() > kMadeUpStones) continue;
      const Bounds next = MadeUpBounds(Rules::kOware, move.next);
      expected[move.pit].bounds = Bounds::Of(move.captured - next.upper, move.captured - next.lower,
                                             move.captured - next.estimate);
    }
    for (int pit = 0; pit < kRowPits; ++pit) {
      ASSERT_EQ(answers[at][pit].legal, expected[pit].legal);
      ASSERT_EQ(answers[at][pit].bounds, expected[pit].bounds);
    }
  }
}

}  // namespace
}  // namespace awari
