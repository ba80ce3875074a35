// The root probe in a game whose earlier positions are endings, against solutions of that game.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <utility>

#include "engine/random_boards.h"
#include "game/rule_names.h"
#include "probe/root/root.h"
#include "support/games.h"
#include "support/histories.h"
#include "support/solved_tables.h"

namespace awari {
namespace {

// The value of the real game, by trying every line to its end with Game as the judge.
int SearchRealGame(Game& game, int alpha, int beta) {
  if (game.Over()) return game.EndingValue();
  const int stones = game.Current().board.Stones();
  int best = -stones;
  for (const Move& move : game.Moves()) {
    if (best >= std::min(beta, stones)) break;
    game.Play(move.pit);
    best = std::max(best, move.captured - SearchRealGame(game, move.captured - beta,
                                                         move.captured - std::max(alpha, best)));
    game.Undo();
  }
  return best;
}

bool Holds(Bounds claimed, Bounds solved) {
  return claimed.lower <= solved.lower && solved.upper <= claimed.upper &&
         claimed.lower <= claimed.estimate && claimed.estimate <= claimed.upper;
}

class WithHistory : public testing::TestWithParam<Rules> {
 protected:
  const Tablebase tables_ = SolvedTables(GetParam(), 12);
  Random random_{2};
};

TEST_P(WithHistory, BoundsHoldTheSolvedValue) {
  int changed_by_history = 0;
  for (int sample = 0; sample < (kOptimised ? 90 : 40); ++sample) {
    const int stones = 3 + sample % (kOptimised ? 3 : 1);
    const Game game = QuietGame(GetParam(), stones, 10 + sample % 50, random_);
    if (game.Plies().empty()) continue;
    SCOPED_TRACE(FormatSetup(game));
    const Board board = game.Current().board;
    const SolutionWithHistory solution(tables_, board, game.History());
    const Bounds solved = solution.OfBestMove(board);
    const Bounds entry = tables_.Probe(board).value();
    changed_by_history += solved.lower != entry.lower || solved.upper != entry.upper ? 1 : 0;

    // However soon the searches give up, what they claim is true.
    for (const std::uint64_t boards : {std::uint64_t{0}, std::uint64_t{40}, kAnyNodes}) {
      const Ranking ranking =
          ProbeRoot(tables_, board, game.History(), {.budget = {.nodes = boards}});
      ASSERT_TRUE(Holds(ranking.bounds, solved));
      for (const auto& [move, bounds] : ranking.moves) {
        ASSERT_TRUE(Holds(bounds, solution.OfMove(move))) << move.pit;
        ASSERT_TRUE(bounds.Exact() || GetParam() == Rules::kOware || boards <= 40) << move.pit;
      }
    }
  }
  EXPECT_GT(changed_by_history, 0);
}

TEST_P(WithHistory, PlayingBestCollectsWhatWasClaimed) {
  for (int sample = 0; sample < (kOptimised ? 60 : 10); ++sample) {
    Game game = QuietGame(GetParam(), 3 + sample % (kOptimised ? 6 : 2), sample % 40, random_);
    SCOPED_TRACE(FormatSetup(game));
    const Side player = game.Current().side;
    const auto probe = [&] { return ProbeRoot(tables_, game.Current().board, game.History()); };
    const int claimed = probe().bounds.lower;
    while (!game.Over()) {
      const Ranking ranking = probe();
      ASSERT_TRUE(ranking.progress);
      const bool errs = game.Current().side != player && random_() % 8 == 0;
      game.Play(errs ? RandomMove(game.Moves(), random_).pit : ranking.moves.front().move.pit);
    }
    ASSERT_GE(game.GetScore().LeadOf(player), claimed) << FormatSetup(game);
  }
}

TEST_P(WithHistory, TheRealGameLiesWithinTheBoundsOnEverySmallestBoard) {
  for (int stones = 1; stones <= (kOptimised ? 3 : 2); ++stones) {
    Board board = BoardAt(stones, 0);
    do {
      Game game(GetParam(), {board});
      const int value = SearchRealGame(game, -stones, stones);
      ASSERT_TRUE(Holds(tables_.Probe(board).value(), Bounds::Exactly(value))) << FormatSetup(game);
    } while (NextBoard(board));
  }
}

TEST_P(WithHistory, TheRealGameLiesWithinTheBoundsAfterQuietMoves) {
  for (int sample = 0; sample < 100; ++sample) {
    const int stones = kOptimised ? 3 : 2;
    Game game = QuietGame(GetParam(), stones, sample % 30, random_);
    const Bounds bounds = ProbeRoot(tables_, game.Current().board, game.History()).bounds;
    ASSERT_TRUE(Holds(bounds, Bounds::Exactly(SearchRealGame(game, -stones, stones))))
        << FormatSetup(game);
  }
}

INSTANTIATE_TEST_SUITE_P(AllRules, WithHistory, testing::ValuesIn(kAllRules),
                         [](const auto& test) { return std::string(RulesName(test.param)); });

TEST(History, AForcedRepetitionOverrulesTheTable) {
  for (const auto& [rules, value] : {std::pair(Rules::kAwari, 0), std::pair(Rules::kOware, -1)}) {
    const Tablebase tables = SolvedTables(rules, 3);
    const Game game = GameOf(rules, "1 1 0 0 0 0 0 1 0 0 0 0 moves BbAcCdDeEfF");
    const Board board = game.Current().board;
    EXPECT_EQ(ProbeRoot(tables, board).bounds.estimate, -3);
    EXPECT_EQ(ProbeRoot(tables, board, game.History()).bounds, Bounds::Exactly(value));
  }
}

TEST(History, TheSameBoardWithTheOtherPlayerToMoveIsNoRepetition) {
  const Tablebase tables = SolvedTables(Rules::kAwari, 3);
  const Game game = GameOf(Rules::kAwari, "1 1 0 0 0 0 0 1 0 0 0 0 moves BbAcCdDeEfF");
  const Board board = game.Current().board;
  const Board next = game.Moves()[0].next;
  EXPECT_EQ(ProbeRoot(tables, board, std::array{next}).bounds, Bounds::Exactly(0));
  EXPECT_EQ(ProbeRoot(tables, board, std::array{next, BoardAt(3, 0)}).bounds, Bounds::Exactly(-3));
}

}  // namespace
}  // namespace awari
