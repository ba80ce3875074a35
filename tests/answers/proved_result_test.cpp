// What is proved is kept, in play and in lines, with no time at all.
#include <gtest/gtest.h>

#include "engine/random_boards.h"
#include "engine/report/answer.h"
#include "game/rule_names.h"
#include "support/games.h"
#include "support/solved_tables.h"

namespace awari {
namespace {

constexpr int kResultStones = kOptimised ? 12 : 7;
constexpr int kResultGames = kOptimised ? 200 : 20;

class ProvedResults : public testing::TestWithParam<Rules> {
 protected:
  // South's lower bound is a draw, or a win by `margin`.
  Game CloseGame(int stones, int margin) {
    const Board board = RandomBoard(GetParam(), stones, random_);
    const int lead = margin - whole_.ProbeLower(board).value();
    return Game(GetParam(),
                {board, Side::kSouth, Stores{10 + std::max(lead, 0), 10 - std::min(lead, 0)}});
  }

  const Tablebase whole_ = SolvedTables(GetParam(), kResultStones);
  Random random_{12};
};

TEST_P(ProvedResults, AWinOrADrawIsNeverStakedOnAGuess) {
  Engine engine(whole_, {.hash_bytes = 1 << 16});
  for (int round = 0; round < kResultGames; ++round) {
    const int margin = round % 2;
    Game game = CloseGame(kResultStones - round % 4, margin);
    while (!game.Over()) {
      const bool south = game.Current().side == Side::kSouth;
      const SearchLimits limits =
          south && round % 3 > 0 ? SearchLimits{Budget::For({})} : SearchLimits{.depth = 4};
      const Analysis analysis = engine.Choose(SituationOf(game), limits);
      if (south) {
        ASSERT_GE(SituationOf(game).lead.value() + analysis.moves.front().bounds.lower, margin)
            << FormatSetup(game);
      }
      const bool errs = !south && random_() % 8 == 0;
      game.Play(errs ? RandomMove(game.Moves(), random_).pit : analysis.line.front());
    }
    ASSERT_GE(game.GetScore().LeadOf(Side::kSouth), margin) << FormatSetup(game);
  }
}

TEST_P(ProvedResults, ALineEndsAsItsAnswerClaimsOrStops) {
  int claims = 0;
  int ended = 0;
  for (const int table_stones : {kResultStones, kResultStones - 3}) {
    const Tablebase tables = SolvedTables(GetParam(), table_stones);
    Answerer answerer(tables, {.hash_bytes = 1 << 16});
    for (int round = 0; round < kResultGames / 2; ++round) {
      const Game game = CloseGame(kResultStones - round % 3, round % 4);
      const Answer answer =
          answerer.Ask(game, {.search = {std::chrono::milliseconds(1)}, .line = true});
      const Line line = answer.line.value_or(Line{.game = game});
      SCOPED_TRACE(FormatSetup(line.game));
      const std::optional<Result> result = ProvedResult(answer.position, answer.bounds);
      claims += result ? 1 : 0;
      ASSERT_FALSE(line.Stopped() && line.perfect);
      if (line.Stopped() || !result) continue;
      ++ended;
      const double margin = line.game.GetScore().LeadOf(Side::kSouth);
      ASSERT_EQ(result, margin > 0 ? Result::kWin : margin < 0 ? Result::kLoss : Result::kDraw);
    }
  }
  EXPECT_GT(ended, claims / 2);
}

INSTANTIATE_TEST_SUITE_P(AllRules, ProvedResults, testing::ValuesIn(kAllRules),
                         [](const auto& test) { return std::string(RulesName(test.param)); });

TEST(ProvedResult, TheDrawOfOwareThatAGuessWouldLoseIsKept) {
  if (!kOptimised) GTEST_SKIP() << "too slow to solve under a sanitizer";
  const Tablebase tables = SolvedTables(Rules::kOware, 10);
  Engine engine(tables);
  Game game = GameOf(Rules::kOware, "1-1-0-1-0-2-0-2-0-1-2-0-21-17-S");
  while (!game.Over()) game.Play(engine.Choose(SituationOf(game), {.depth = 12}).line.front());
  EXPECT_GE(game.GetScore().LeadOf(Side::kSouth), 0) << FormatSetup(game);
}

}  // namespace
}  // namespace awari
