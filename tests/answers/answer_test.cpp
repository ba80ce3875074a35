#include "engine/report/answer.h"

#include <gtest/gtest.h>

#include "engine/random_boards.h"
#include "support/games.h"
#include "support/solved_tables.h"

namespace awari {
namespace {

TEST(Answer, NamesAResultOnlyWhereTheStoresAndBothBoundsGiveIt) {
  const Position north_two_ahead = ParseSetup("1-1-1-1-1-1-1-1-1-1-1-1-17-19-N").start;
  EXPECT_EQ(ProvedResult(north_two_ahead, Bounds::Of(-1, 8, 0)), Result::kWin);
  EXPECT_EQ(ProvedResult(north_two_ahead, Bounds::Of(-2, 8, 5)), std::nullopt);
  EXPECT_EQ(ProvedResult(north_two_ahead, Bounds::Exactly(-2)), Result::kDraw);
  EXPECT_EQ(ProvedResult(north_two_ahead, Bounds::Of(-8, -3, -3)), Result::kLoss);
  EXPECT_EQ(ProvedResult({north_two_ahead.board}, Bounds::Exactly(12)), std::nullopt);
}

TEST(Answer, ItsWordsKeepWhatIsProvedApartFromWhatIsGuessed) {
  const Position ahead = ParseSetup("1-1-1-1-1-1-1-1-1-1-1-1-19-17-S").start;
  EXPECT_EQ(DescribeValue(ahead, Bounds::Exactly(-6)), "loses by 4");
  EXPECT_EQ(DescribeValue(ahead, Bounds::Of(0, 6, 2)), "wins by at least 2; about 4");
  EXPECT_EQ(DescribeValue(ahead, Bounds::Of(-8, -4, -6)), "loses by at least 2; about 4");
  EXPECT_EQ(DescribeValue(ahead, Bounds::Of(-2, 6, 2)), "at least draws; about 4 ahead");
  EXPECT_EQ(DescribeValue(ahead, Bounds::Of(-6, 6, -2)),
            "is about level; the result is not proved");
  EXPECT_EQ(DescribeValue({ahead.board}, Bounds::Exactly(3)), "gains 3");
  EXPECT_EQ(DescribeValue({ahead.board}, Bounds::Of(-4, 2, -1)),
            "gives up about 1; proved between -4 and +2");
}

TEST(Answer, ItsWordsLeaveOutBoundsThatSayNothing) {
  const Position start{StartPosition().board};
  EXPECT_EQ(DescribeValue(start, Bounds::Of(-44, 41, 1)), "gains about 1");
  EXPECT_EQ(DescribeValue(start, Bounds::Of(-4, 41, 1)), "gains about 1; proved at least -4");
  EXPECT_EQ(DescribeValue(start, Bounds::Of(-44, 6, 1)), "gains about 1; proved at most +6");
  const Position four = ParseSetup("1 1 0 0 0 0 1 1 0 0 0 0").start;
  EXPECT_EQ(DescribeValue(four, Bounds::Of(-4, 4, 0)), "about breaks even");
}

TEST(Answer, ALineFromAnExactValueCollectsItAndEndsTheGame) {
  Random random(1);
  for (const Rules rules : kAllRules) {
    const Tablebase tables = SolvedTables(rules, 9);
    Answerer answerer(tables);
    int exact = 0;
    for (int round = 0; round < (kOptimised ? 100 : 30); ++round) {
      const Game game(rules, {RandomBoard(rules, 3 + round % 7, random)});
      if (!tables.Probe(game.Start().board).value_or(Bounds{}).Exact()) continue;
      ++exact;
      const Answer answer = answerer.Ask(game, {.line = true});
      const Line line = answer.line.value_or(Line{.game = game});
      SCOPED_TRACE(FormatSetup(line.game));
      ASSERT_TRUE(line.game.Over());
      ASSERT_TRUE(line.perfect);
      ASSERT_EQ(line.plies.front(), answer.moves.front().ply);
      ASSERT_EQ(line.game.GetScore().LeadOf(Side::kSouth), answer.bounds.lower);
    }
    EXPECT_GT(exact, 5);
  }
}

// Whichever move North makes, a repetition follows by force, with most of the stones in South's
// row.
TEST(Answer, AForcedRepetitionNarrowsTheBoundsOfOware) {
  const Tablebase tables = SolvedTables(Rules::kOware, 9);
  const awari::Setup setup =
      ParseSetup("1 1 1 1 1 4 0 0 0 0 0 0 moves FaBdDcAbEaCeEdBbDeCcEeDdEfAeBfFaDcEdAbCeBdEeDcCdE");
  const Game game = PlaySetup(Rules::kOware, setup);
  const Answer answer = Answerer(tables).Ask(game, {.search = {std::chrono::minutes(1)}});
  EXPECT_EQ(answer.bounds, Bounds::Exactly(-7));
  EXPECT_EQ(answer.moves.front().ply.Letter(), 'f');
  EXPECT_EQ(answer.moves.back().bounds, Bounds::Exactly(-9));
}

TEST(Answer, ALineBeyondTheTablesIsNotCalledPerfect) {
  const Tablebase tables = SolvedTables(Rules::kAwari, 4);
  const Game start(Rules::kAwari);
  const Answer answer =
      Answerer(tables).Ask(start, {.search = {std::chrono::milliseconds(10)}, .line = true});
  EXPECT_EQ(answer.missing, kMaxStones);
  const Line line = answer.line.value_or(Line{.game = start});
  EXPECT_FALSE(line.perfect);
  EXPECT_TRUE(line.game.Over());
}

}  // namespace
}  // namespace awari
