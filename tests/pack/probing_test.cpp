// Every kind of probe gives from packed tables what it gives from plain ones.
#include <atomic>
#include <thread>

#include "folders.h"
#include "game/rule_names.h"
#include "probe/root/root.h"
#include "support/made_up_table.h"

namespace awari {
namespace {

class Probing : public testing::TestWithParam<Rules> {
 protected:
  const Rules rules = GetParam();
};

INSTANTIATE_TEST_SUITE_P(AllRules, Probing, testing::ValuesIn(kAllRules),
                         [](const auto& each) { return std::string(RulesName(each.param)); });

TEST_P(Probing, EveryBoardHasItsValue) {
  const MixedFolder folder(rules, 0);
  const Tablebase tables(folder.Options());
  EXPECT_EQ(tables.CoveredStones(), kStones);
  for (int stones = 0; stones <= kStones - (kOptimised ? 0 : 2); ++stones) {
    Board board = BoardAt(stones, 0);
    do
      ASSERT_EQ(tables.Probe(board), TrueBounds(rules, board))
          << stones << " " << BoardIndex(board);
    while (NextBoard(board));
  }
}

TEST_P(Probing, PlanesBatchesAndTheCacheAgreeOverAnyKindOfSmallerTable) {
  const MixedFolder folder(rules, kStones - 3);
  for (const int stones : {0, 1, 2}) std::filesystem::remove(folder.Of(stones));
  TablebaseOptions options = folder.Options();
  options.resident_bytes = 3 * BoardCount(4);
  options.supply = SolvedTable;
  options.supplied_stones = 2;
  const Tablebase tables(options);

  const std::vector<Board> boards = SomeBoards(kStones);
  EXPECT_EQ(tables.ProbeCached(boards.back()), std::nullopt);
  for (const Board& board : boards) {
    const Bounds truth = TrueBounds(rules, board);
    ASSERT_THAT(tables.ProbeCached(board), testing::AnyOf(std::nullopt, truth));
    ASSERT_EQ(tables.Probe(board), truth);
    ASSERT_EQ(tables.ProbeCached(board), truth);
    ASSERT_EQ(tables.ProbeResident(board), std::nullopt);
    ASSERT_EQ(tables.ProbeLower(board), truth.lower);
    ASSERT_EQ(tables.ProbeUpper(board), truth.upper);
    ASSERT_EQ(tables.ProbeEstimate(board), truth.estimate);
  }
  std::vector<std::optional<Bounds>> answers(boards.size());
  tables.ProbeBatch(boards, answers);
  for (std::size_t at = 0; at < boards.size(); ++at)
    ASSERT_EQ(answers[at], TrueBounds(rules, boards[at]));
}

TEST_P(Probing, AWindowIsSettledOrGetsTheWholeAnswerAndSavesLookups) {
  const MixedFolder folder(rules, 0);
  const Tablebase tables(folder.Options());
  const auto lookups = [&] { return tables.Counters().hits + tables.Counters().misses; };
  const std::vector<Board> boards = SomeBoards(kStones, 300);
  for (const Board& board : boards) tables.Probe(board);
  const std::uint64_t without_window = lookups();
  for (const Board& board : boards) tables.ProbeWindow(board, 0, 1);
  EXPECT_LT(lookups() - without_window, without_window);

  for (const Board& board : boards) {
    const Bounds truth = TrueBounds(rules, board);
    for (int alpha = -kStones - 1; alpha <= kStones; ++alpha) {
      for (const int beta : {alpha + 1, alpha + 4}) {
        const auto [found, missing] = tables.Find(board, alpha, beta);
        const Bounds bounds = found.value();
        ASSERT_EQ(missing, std::nullopt);
        ASSERT_TRUE(bounds.lower <= truth.lower && truth.upper <= bounds.upper);
        ASSERT_TRUE(bounds.lower <= bounds.estimate && bounds.estimate <= bounds.upper);
        ASSERT_EQ(bounds.lower >= beta, truth.lower >= beta);
        ASSERT_EQ(bounds.upper <= alpha, truth.upper <= alpha);
        ASSERT_TRUE(bounds.lower >= beta || bounds.upper <= alpha || bounds == truth);
      }
    }
  }
}

TEST_P(Probing, TheRootProbeChoosesAsFromPlainTables) {
  const MixedFolder folder(rules, 3);
  const Tablebase packed(folder.Options());
  const Tablebase plain = SolvedTables(rules, kStones);
  for (const Board& board : SomeBoards(kStones, 100)) {
    const Ranking ours = ProbeRoot(packed, board, {}, {.budget = {.nodes = 2000}});
    const Ranking wanted = ProbeRoot(plain, board, {}, {.budget = {.nodes = 2000}});
    ASSERT_EQ(ours.bounds, wanted.bounds);
    ASSERT_EQ(ours.progress, wanted.progress);
    ASSERT_TRUE(std::ranges::equal(ours.moves, wanted.moves, [](const auto& a, const auto& b) {
      return a.move.pit == b.move.pit && a.bounds == b.bounds;
    }));
  }
}

TEST(Forms, ThePlainFileIsPreferred) {
  const MixedFolder folder(Rules::kAwari, kStones + 1);
  WriteBytes(folder.Of(kStones, Form::kPacked), "never read");
  const Board board = BoardAt(kStones, 1234);
  EXPECT_EQ(Tablebase(folder.Options()).Probe(board), TrueBounds(Rules::kAwari, board));
}

TEST(Forms, AReaderNeverMissesATableThatChangesItsForm) {
  const MixedFolder folder(Rules::kAwari, 0);
  TablebaseOptions options = folder.Options();
  options.cache_bytes = 20'000;
  const Tablebase tables(options);
  const std::vector<Board> boards = SomeBoards(kStones, 200);
  std::atomic<int> rounds = 0;
  const auto read = [&](const std::stop_token& stop) {
    for (; !stop.stop_requested(); ++rounds) {
      for (const Board& board : boards)
        EXPECT_EQ(tables.Probe(board), TrueBounds(Rules::kAwari, board));
    }
  };
  const std::array readers{std::jthread(read), std::jthread(read)};
  for (int change = 0; change < 40; ++change) {
    for (const int seen = rounds; rounds == seen;) std::this_thread::yield();
    const int stones = kStones - change / 2 % 3;
    if (change % 2 == 0) {
      std::filesystem::create_hard_link(
          TablePath(BothForms(Rules::kAwari), {Rules::kAwari, stones}), folder.Of(stones));
    } else {
      std::filesystem::remove(folder.Of(stones));
    }
    if (change % 3 == 0) tables.Refresh();
  }
}

TEST(Forms, TheFixturesOfFormat3StillGiveTheirValues) {
  for (const TableId id : {TableId{Rules::kAwari, 8}, TableId{Rules::kOware, 3}}) {
    const MixedFolder folder(id.rules, kStones + 1);
    std::filesystem::remove(folder.Of(id.stones));
    std::filesystem::copy(TablePath(AWARI_SOURCE_DIR "/tests/db/format-3", id, Form::kPacked),
                          folder.Path());
    const Tablebase tables(folder.Options());
    for (const Board& board : SomeBoards(id.stones, kOptimised ? 100'000 : 5000)) {
      ASSERT_EQ(tables.Probe(board), TrueBounds(id.rules, board));
    }
  }
}

}  // namespace
}  // namespace awari
