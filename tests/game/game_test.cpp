#include "game/game.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <set>

#include "awari/error.h"
#include "game/perft.h"
#include "support/games.h"

namespace awari {
namespace {

using testing::HasSubstr;
using testing::Optional;

// North's only move then brings back the start.
constexpr std::string_view kNearlyACycle = "1 1 0 0 0 0 0 1 0 0 0 0 moves BbAcCdDeEfF";

TEST(Game, ARepetitionSplitsTheStonesUnderAwariAndZodi) {
  for (const Rules rules : {Rules::kAwari, Rules::kZodi}) {
    Game game = GameOf(rules, kNearlyACycle);
    ASSERT_EQ(game.Moves().size(), 1);
    game.Play(game.Moves()[0].pit);
    EXPECT_EQ(game.GetEnding(), Ending::kRepetition);
    EXPECT_EQ(game.GetScore(), (Score{1.5, 1.5}));
    EXPECT_EQ(game.EndingValue(), 0);
  }
}

TEST(Game, ARepetitionGivesEachTheirRowUnderOware) {
  Game game = GameOf(Rules::kOware, kNearlyACycle);
  game.Play(game.Moves()[0].pit);
  EXPECT_EQ(game.GetEnding(), Ending::kRepetition);
  EXPECT_EQ(game.GetScore(), (Score{2, 1}));
  EXPECT_EQ(game.EndingValue(), 1);
}

TEST(Game, ItEndsAtTheFirstRepeatOfBothBoardAndMover) {
  std::mt19937 random(3);
  int repetitions = 0;
  for (int round = 0; round < 500; ++round) {
    Game game = RandomGame(Rules::kAwari, StartPosition(1), random);
    const bool repeated = game.GetEnding() == Ending::kRepetition;
    const std::size_t positions = game.Plies().size() + 1;
    std::set<std::string> distinct = {FormatPosition(game.Current())};
    while (game.Undo()) distinct.insert(FormatPosition(game.Current()));
    ASSERT_EQ(distinct.size(), positions - repeated);
    repetitions += repeated;
  }
  EXPECT_GT(repetitions, 10);
}

TEST(Game, WithoutAMoveTheOpponentTakesWhatIsLeft) {
  const Game game = GameOf(Rules::kAwari, "0-0-0-0-0-0-1-2-0-0-0-0-23-22-S");
  EXPECT_EQ(game.GetEnding(), Ending::kNoMove);
  EXPECT_EQ(game.GetScore(), (Score{23, 25}));
  EXPECT_EQ(game.EndingValue(), -3);
}

TEST(Game, APlayerWhoCannotFeedEndsOnlyOware) {
  constexpr std::string_view kCannotFeed = "1-1-0-0-0-0-0-0-0-0-0-0-23-23-S";
  EXPECT_EQ(GameOf(Rules::kOware, kCannotFeed).GetScore(), (Score{25, 23}));
  EXPECT_FALSE(GameOf(Rules::kAwari, kCannotFeed).Over());
  EXPECT_FALSE(GameOf(Rules::kZodi, kCannotFeed).Over());
}

TEST(Game, AMajorityOfAllStonesEndsZodiAndOwareWithNoSweep) {
  constexpr std::string_view kSevenOfTwelve = "1-0-0-0-0-1-1-1-0-0-0-0-5-3-S moves F";
  for (const Rules rules : {Rules::kZodi, Rules::kOware}) {
    const Game game = GameOf(rules, kSevenOfTwelve);
    EXPECT_EQ(game.GetEnding(), Ending::kMajority);
    EXPECT_EQ(game.GetScore(), (Score{7, 3}));
    EXPECT_TRUE(game.Moves().empty());
  }
  EXPECT_FALSE(GameOf(Rules::kAwari, kSevenOfTwelve).Over());
}

TEST(Game, NeitherHalfOfTheStonesNorUnknownStoresMakeAMajority) {
  EXPECT_FALSE(GameOf(Rules::kOware, "1-0-0-0-0-1-1-1-0-0-0-0-4-4-S moves F").Over());
  EXPECT_FALSE(GameOf(Rules::kOware, "0 0 0 0 1 2 2 2 1 0 0 0 moves F").Over());
}

TEST(Game, AnIllegalMoveSaysWhy) {
  const auto why = [](Rules rules, std::string_view text, int pit) {
    return GameOf(rules, text).WhyIllegal(pit);
  };
  EXPECT_THAT(why(Rules::kAwari, "startpos moves FfB", 5), Optional(HasSubstr("f is empty")));
  EXPECT_THAT(why(Rules::kOware, "1 0 0 0 0 1 0 0 0 0 0 0", 0), Optional(HasSubstr("must feed")));
  EXPECT_THAT(why(Rules::kAwari, "1 0 0 0 0 1 1 0 0 0 0 0", 5), Optional(HasSubstr("capture all")));
  EXPECT_THAT(why(Rules::kAwari, "0 0 0 0 0 0 1 0 0 0 0 0", 0), Optional(HasSubstr("is over")));
  EXPECT_THAT(why(Rules::kAwari, "startpos", 6), Optional(HasSubstr("no such pit")));
  EXPECT_EQ(why(Rules::kZodi, "1 0 0 0 0 1 1 0 0 0 0 0", 5), std::nullopt);
}

TEST(Game, TheHistoryBeginsAtTheLastCapture) {
  Game game = GameOf(Rules::kAwari, "1 0 0 0 1 1 1 0 0 1 1 0 moves Ae");
  ASSERT_EQ(game.History().size(), 2);
  EXPECT_EQ(game.History()[0], game.Start().board);
  ASSERT_EQ(game.Play(5).captured, 2);
  EXPECT_TRUE(game.History().empty());
  game.Undo();
  EXPECT_EQ(game.History().size(), 2);
}

TEST(Game, ARepetitionThatIsPlayedThroughBeginsANewHistory) {
  Game game = GameOf(Rules::kAwari, kNearlyACycle);
  game.Play(0);
  EXPECT_TRUE(game.History().empty());
  EXPECT_THROW(game.Play(1), Error);
  game.PlayOn(1);
  EXPECT_EQ(game.Plies().size(), 13);
  EXPECT_EQ(game.GetEnding(), Ending::kRepetition);
}

TEST(Game, RandomGamesKeepEveryStoneAndUndoToTheirStart) {
  std::mt19937 random(1);
  for (int round = 0; round < 600; ++round) {
    const Position start = StartPosition(1 + round % 4);
    Game game = RandomGame(kAllRules[round % 3], start, random);
    const int left = game.GetEnding() == Ending::kMajority ? game.Current().board.Stones() : 0;
    ASSERT_EQ(game.GetScore().south + game.GetScore().north + left, start.board.Stones());
    while (game.Undo()) ASSERT_FALSE(game.Over());
    ASSERT_EQ(game.Current(), start);
  }
}

TEST(Perft, CountsFromTheStartAreThePublishedOnes) {
  constexpr std::array<std::uint64_t, 12> kLeaves = {
      1, 6, 36, 190, 1014, 5219, 27332, 139157, 711414, 3592872, 18137964, 91558687};
#ifdef NDEBUG
  constexpr int kDeepest = 11;
#else
  constexpr int kDeepest = 8;
#endif
  for (int depth = 0; depth <= kDeepest; ++depth) {
    EXPECT_EQ(CountLeaves(Game(Rules::kAwari), depth), kLeaves[depth]);
    EXPECT_EQ(CountLeaves(Game(Rules::kOware), depth), kLeaves[depth]);
  }
}

std::uint64_t CountLeavesPlainly(Game& game, int depth) {
  if (depth == 0) return 1;
  std::uint64_t leaves = 0;
  for (const Move& move : game.Moves()) {
    game.Play(move.pit);
    leaves += CountLeavesPlainly(game, depth - 1);
    game.Undo();
  }
  return leaves;
}

TEST(Perft, AgreesWithAGamesOwnMovesNearEveryEnding) {
  std::mt19937 random(2);
  for (int round = 0; round < 300; ++round) {
    Game game = RandomGame(kAllRules[round % 3], StartPosition(1 + round % 4), random);
    for (int back = 0; back < round % 7; ++back) game.Undo();
    ASSERT_EQ(CountLeaves(game, 6), CountLeavesPlainly(game, 6)) << FormatSetup(game);
  }
}

}  // namespace
}  // namespace awari
