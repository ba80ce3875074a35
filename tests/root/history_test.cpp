// The root probe in a game whose earlier positions are endings, against solutions of that game.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "engine/random_boards.h"
#include "game/rule_names.h"
#include "probe/root/root.h"
#include "support/games.h"
#include "support/solved_tables.h"

namespace awari {
namespace {

// A game that has gone on for some plies with no capture, and is not over.
Game QuietGame(Rules rules, int stones, int plies, Random& random) {
  Game game(rules, {RandomBoard(rules, stones, random)});
  for (int tries = 0; tries < 4 * plies && std::ssize(game.Plies()) < plies; ++tries) {
    const Ply ply = game.Play(RandomMove(game.Moves(), random).pit);
    if (ply.captured > 0 || game.Over()) game.Undo();
  }
  return game;
}

// Every position with the game's number of stones, solved by iteration with the game's positions as
// endings. Under oware, whatever goes on for ever counts against the bound in question.
class SolutionWithHistory {
 public:
  SolutionWithHistory(const Tablebase& tables, const Game& game) : tables_(tables) {
    const int stones = game.Current().board.Stones();
    const bool oware = tables.GetRules() == Rules::kOware;
    std::vector<std::array<bool, 2>> ending(BoardCount(stones));
    bounds_.assign(BoardCount(stones), {oware ? Bounds::Of(-stones, stones, 0) : Bounds(),
                                        oware ? Bounds::Of(-stones, stones, 0) : Bounds()});
    std::vector<Board> boards(game.History().begin(), game.History().end());
    boards.push_back(game.Current().board);
    for (int side = 0; !boards.empty(); boards.pop_back(), side = 1 - side) {
      const Board board = boards.back();
      ending[BoardIndex(board)][side] = true;
      bounds_[BoardIndex(board)][side] =
          Bounds::Exactly(oware ? board.mover.Stones() - board.opponent.Stones() : 0);
    }
    for (bool changed = true; changed;) {
      changed = false;
      Board board = BoardAt(stones, 0);
      do {
        for (const int side : {0, 1}) {
          if (ending[BoardIndex(board)][side]) continue;
          const Bounds best = OfBestMove(board, side);
          changed = std::exchange(bounds_[BoardIndex(board)][side], best) != best || changed;
        }
      } while (NextBoard(board));
    }
  }

  // Side 0 is the player to move in the game.
  Bounds OfMove(const Move& move, int side = 0) const {
    return Bounds::OfMove(move.captured, move.captured > 0
                                             ? tables_.Probe(move.next).value()
                                             : bounds_[BoardIndex(move.next)][1 - side]);
  }

  Bounds OfBestMove(const Board& board, int side = 0) const {
    const MoveList moves = LegalMoves(tables_.GetRules(), board);
    if (moves.empty()) return Bounds::Exactly(ValueWithoutMoves(board));
    Bounds best = Bounds::Of(-kMaxStones, -kMaxStones, 0);
    for (const Move& move : moves) {
      const Bounds bounds = OfMove(move, side);
      best = Bounds::Of(std::max(best.lower, bounds.lower), std::max(best.upper, bounds.upper), 0);
    }
    return best;
  }

 private:
  const Tablebase& tables_;
  std::vector<std::array<Bounds, 2>> bounds_;
};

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
    const SolutionWithHistory solution(tables_, game);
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
