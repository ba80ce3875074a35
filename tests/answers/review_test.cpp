#include "engine/report/review.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "engine/random_boards.h"
#include "support/games.h"
#include "support/solved_tables.h"

namespace awari {
namespace {

// Inside the tables the time is only a cap.
std::vector<ReviewedMove> ReviewOf(const Tablebase& tables, const Game& game,
                                   std::size_t first_ply = 0) {
  std::vector<ReviewedMove> moves;
  for (Reviewer reviewer(tables, game, first_ply); !reviewer.Done();) {
    moves.push_back(reviewer.Next({std::chrono::seconds(20)}));
  }
  return moves;
}

TEST(Review, PerfectPlayHasNoMistakes) {
  Random random(1);
  for (const Rules rules : kAllRules) {
    const Tablebase tables = SolvedTables(rules, 8);
    for (int round = 0; round < (kOptimised ? 20 : 6); ++round) {
      const Game start(rules, {RandomBoard(rules, 3 + round % 6, random)});
      const Line line =
          Answerer(tables).Ask(start, {.line = true}).line.value_or(Line{.game = start});
      if (!line.perfect) continue;
      ASSERT_TRUE(line.game.Over());
      for (const ReviewedMove& move : ReviewOf(tables, line.game)) {
        ASSERT_EQ(move.verdict, Verdict::kSound) << FormatSetup(line.game);
        ASSERT_EQ(move.loss, 0) << FormatSetup(line.game);
      }
    }
  }
}

TEST(Review, TheLossesOfAGameAccountForItsScore) {
  const Tablebase tables = SolvedTables(Rules::kAwari, 7);
  Random boards(2);
  std::mt19937 moves(2);
  int all_exact = 0;
  const int rounds = kOptimised ? 50 : 12;
  for (int round = 0; round < rounds; ++round) {
    const Board board = RandomBoard(Rules::kAwari, 3 + round % 5, boards);
    const Game game = RandomGame(Rules::kAwari, {board}, moves);
    const std::vector<ReviewedMove> review = ReviewOf(tables, game);
    if (!std::ranges::all_of(review, &ReviewedMove::exact)) continue;
    ++all_exact;
    BySide<int> lost;
    for (const ReviewedMove& move : review) {
      lost[move.ply.side] += move.loss;
      ASSERT_EQ(move.verdict == Verdict::kProvedMistake, move.loss > 0);
      ASSERT_EQ(move.better.empty(), move.loss == 0);
    }
    ASSERT_EQ(review.front().best.lower - lost.LeadOf(Side::kSouth),
              game.GetScore().LeadOf(Side::kSouth))
        << FormatSetup(game);
  }
  EXPECT_GT(all_exact, rounds / 2);
}

// Plays on to a repetition, if it can, by quiet moves that all keep the tables' value.
bool WanderIntoARepetition(const Tablebase& tables, Game& game, int plies) {
  if (game.Over() || plies == 0) return game.GetEnding() == Ending::kRepetition;
  const int value = tables.ProbeLower(game.Current().board).value_or(0);
  for (const Move& move : game.Moves()) {
    if (move.captured > 0 || tables.ProbeLower(move.next) != -value) continue;
    game.Play(move.pit);
    if (WanderIntoARepetition(tables, game, plies - 1)) return true;
    game.Undo();
  }
  return false;
}

TEST(Review, RepeatingAWinAwayIsAMistakeThoughTheTablesSeeNoLoss) {
  const Tablebase tables = SolvedTables(Rules::kAwari, 6);
  Random random(3);
  int thrown_away = 0;
  for (int round = 0; round < 60; ++round) {
    Game game(Rules::kAwari, {RandomBoard(Rules::kAwari, 6, random)});
    const bool south_is_ahead = tables.ProbeLower(game.Start().board) > 0;
    if (!south_is_ahead || !WanderIntoARepetition(tables, game, /*plies=*/30)) continue;
    ++thrown_away;
    EXPECT_TRUE(std::ranges::any_of(ReviewOf(tables, game), [](const ReviewedMove& move) {
      return move.ply.side == Side::kSouth && move.verdict == Verdict::kProvedMistake;
    })) << FormatSetup(game);
  }
  EXPECT_GT(thrown_away, 3);
}

TEST(Review, MayStartAtAnyPly) {
  const Tablebase tables = SolvedTables(Rules::kAwari, 3);
  const Game game = GameOf(Rules::kAwari, "1 1 0 0 0 0 0 1 0 0 0 0 moves BbAcCdDeEfFa");
  const std::vector<ReviewedMove> last_two = ReviewOf(tables, game, 10);
  ASSERT_EQ(last_two.size(), 2);
  EXPECT_EQ(last_two[1].ply, game.Plies().back());
  EXPECT_EQ(last_two[1].best, Bounds::Exactly(0));
}

TEST(Review, AStoppedSearchProvesNothingOfTheOpening) {
  const Tablebase tables = SolvedTables(Rules::kOware, 2);
  const std::atomic<bool> stop = true;
  const ReviewedMove move = Reviewer(tables, GameOf(Rules::kOware, "startpos moves A"))
                                .Next({.time = std::chrono::hours(1), .stop = &stop});
  EXPECT_FALSE(move.exact);
  EXPECT_EQ(move.proved_loss, 0);
}

}  // namespace
}  // namespace awari
