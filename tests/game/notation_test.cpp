#include "game/notation.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <utility>

#include "awari/error.h"
#include "support/games.h"

namespace awari {
namespace {

std::string Rewritten(std::string_view text) {
  return FormatPosition(GameOf(Rules::kOware, text).Current());
}

TEST(Notation, TwelveNumbersMayBeSeparatedAnyhow) {
  for (const char* text :
       {"1 1 1 1 1 2 4 2 3 0 0 0", "1,1,1,1,1,2,4,2,3,0,0,0,", " 1;1; 1\t1 ,1  2;;4 2 3 0 0 0\r\n",
        "[1, 1, 1, 1, 1, 2, 4, 2, 3, 0, 0, 0]", "((1,1,1,1,1,2),(4,2,3,0,0,0))",
        "\"1 1 1 1 1 2 4 2 3 0 0 0\"", "1-1-1-1-1-2-4-2-3-0-0-0",
        "[1. 1.0 1.00e+00 1 1 2 4 2 3 0 0 0.]", "\uFEFF1\u00A01 1 1 1 02 4 2 3 0 0 0"}) {
    EXPECT_EQ(Rewritten(text), "1 1 1 1 1 2 4 2 3 0 0 0") << text;
    EXPECT_FALSE(ParseSetup(text).only_oware);
  }
}

TEST(Notation, AualesFormListsSouthFirstWhoeverMoves) {
  const Position position = ParseSetup("1-2-3-4-5-6-0-0-0-0-0-7-8-9-n").start;
  EXPECT_EQ(position.side, Side::kNorth);
  EXPECT_EQ(position.board.mover[5], 7);
  EXPECT_EQ(position.stores, (Stores{8, 9}));
  EXPECT_EQ(FormatPosition(position), "1-2-3-4-5-6-0-0-0-0-0-7-8-9-N");
  EXPECT_EQ(ParseSetup("position fen 1 2 3 4 5 6 0 0 0 0 0 7 8 9 North").start, position);
}

TEST(Notation, PlayStrategyListsNorthBackwardsAndCountsEmptyPits) {
  for (const char* text :
       {"3,2S,1S,2S/1S,3,2S,3S 20 17 S 50", "3,2s,1s,2s/1s,3,2s,3s_20_17_s_50"}) {
    EXPECT_EQ(Rewritten(text), "1-0-0-0-2-3-2-1-2-0-0-0-20-17-S");
    EXPECT_TRUE(ParseSetup(text).only_oware);
  }
  EXPECT_EQ(Rewritten("12S,5/6 0 0 N"), "0-0-0-0-0-0-0-0-0-0-0-12-0-0-N");
}

TEST(Notation, PlayStrategysFinishedGameHasNoStonesOnTheBoard) {
  EXPECT_EQ(Rewritten("5,1S/1S,5 25 23 N 70"), "0-0-0-0-0-0-0-0-0-0-0-0-25-23-N");
}

TEST(Notation, OpenSpielListsSouthFirstWhoeverMoves) {
  EXPECT_EQ(Rewritten("0 | 21 19 | 1 0 0 2 0 1 0 3 0 0 1 0"), "1-0-0-2-0-1-0-3-0-0-1-0-21-19-S");
  EXPECT_EQ(Rewritten("1|21 19|1 0 0 2 0 1 0 3 0 0 1 0"), "1-0-0-2-0-1-0-3-0-0-1-0-21-19-N");
}

TEST(Notation, LettersNameThePitsOfTheSideToMoveInEitherCase) {
  for (const char* text :
       {"startpos moves FfBe", "STARTPOS MOVES F F B E", "startpos moves ff,be"}) {
    EXPECT_EQ(Rewritten(text), "6-1-7-6-5-1-6-5-5-5-0-1-0-0-S") << text;
  }
}

TEST(Notation, MovesTakeEveryNotationOfARecord) {
  for (const std::string moves :
       {"1. F f 2. B+0 e {so far} *", "F(4) 0 f(4) 0 B(5) 0 e(4) 0", "f1c2 a2d1 b1f2 b2c1",
        "6 6 2 5", "(6, 12, 2, 11)", "[Digits \"0-5\"] 5 5 1 4", "['F', 'f', 'B', 'e']",
        "(F f B e)", "F {bad} f (C c) B e"}) {
    EXPECT_EQ(Rewritten("startpos moves " + moves), "6-1-7-6-5-1-6-5-5-5-0-1-0-0-S") << moves;
  }
  EXPECT_TRUE(ParseSetup("startpos moves f1c2").only_oware);
}

TEST(Notation, OpenSpielsDiagramIsAPosition) {
  const std::string rows =
      "\n  f  e  d  c  b  a\n  0  1  0  0  3  0\n  1  0  0  2  0  1\n  A  B  C  D  E  F\n";
  const std::string south = "Player 1 score = 19" + rows + "Player 0 score = 21 [PLAYING]\n";
  EXPECT_EQ(Rewritten(south), "1-0-0-2-0-1-0-3-0-0-1-0-21-19-S");
  EXPECT_TRUE(ParseSetup(south).only_oware);
  EXPECT_EQ(Rewritten("Player 1 score = 19 [PLAYING]" + rows + "Player 0 score = 21"),
            "1-0-0-2-0-1-0-3-0-0-1-0-21-19-N");
}

TEST(Notation, UnknownStoresStayUnknownAfterACapture) {
  EXPECT_EQ(Rewritten("1 1 1 1 1 2 4 2 3 0 0 0 moves F"), "5 0 3 0 0 0 1 1 1 1 1 0");
}

TEST(Notation, BadTextIsRefusedWithItsCause) {
  const std::pair<std::string, const char*> cases[] = {
      {"", "no numbers"},
      {"1 2 3", "found 3 numbers"},
      {"1 1 1 1 1 1 1 1 1 1 1 1 1", "found 13 numbers"},
      {"4-4-4-4-4-4-4-4-4-4-4-4-0-0", "found 14 numbers"},
      {"4-4-4-4-4-4-4-4-4-4-4-4-S", "12 numbers and a turn"},
      {"4-4-4-4-4-4-4-4-4-4-4-4-0-0-X", "must be S or N"},
      {"4-4-4-4-4-4-4-4-4-4-4-4-1-0-S", "49 stones with the stores"},
      {"4--4-4-4-4-4-4-4-4-4-4-4-0-0-S", "negative"},
      {"1 -1 1 1 1 1 1 1 1 1 1 1", "negative"},
      {"256 0 0 0 0 0 0 0 0 0 0 0", "too large"},
      {"99999999999999999999999 0 0 0 0 0 0 0 0 0 0 0", "too large"},
      {"1.5 0 0 0 0 0 0 0 0 0 0 0", "not a whole number"},
      {"nan 0 0 0 0 0 0 0 0 0 0 0", "not a whole number"},
      {"1e999 0 0 0 0 0 0 0 0 0 0 0", "too large"},
      {"5 4 4 4 4 4 4 4 4 4 4 4", "49 stones"},
      {"4S,4S/6 0 0 S 1", "2 pits, not 6"},
      {"6/6", "PlayStrategy's form"},
      {"2 | 0 0 | 1 0 0 2 0 1 0 3 0 0 1 0", "must be 0"},
      {"0 | 0 0 | 1 0 0", "3 pits"},
      {"startpos Ff", "only 'moves'"},
      {"Player 1 score = 0", "OpenSpiel's diagram"},
      {"startpos moves 5 5 1 2", "--digits"},
      {"startpos moves F+3 f", "move 1 of the list, F, captures 0, but the record says 3"},
      {"startpos moves a2d1", "South's turn"},
      {"startpos moves 1. F f 1. C c", "more than one game"},
      {"startpos moves (1. F f)", "no move follows"},
      {"startpos moves [FEN \"startpos\"] F", "no place among the moves"},
      {"startpos moves FG", "letters A to F"},
      {"startpos moves FfBf", "move 4 of the list, f, is illegal. Pit f is empty"},
      {std::string("1\0 \0", 4), "UTF-16"},
      {std::string(kMaxPositionBytes + 1, '1'), "limit"},
  };
  for (const auto& [text, cause] : cases) {
    EXPECT_THAT([&text = text] { Rewritten(text); },
                testing::ThrowsMessage<Error>(testing::HasSubstr(cause)));
  }
}

TEST(Notation, AGameReadsBackFromItsSetup) {
  std::mt19937 random(4);
  for (int round = 0; round < 100; ++round) {
    const Rules rules = kAllRules[round % 3];
    const Game game = RandomGame(rules, StartPosition(1 + round % 4), random);
    ASSERT_EQ(GameOf(rules, FormatSetup(game)).Plies(), game.Plies());
    ASSERT_EQ(ParseSetup(FormatPosition(game.Current())).start, game.Current());
  }
}

TEST(Notation, MovesAreWrittenAsInZodisOwnExample) {
  Game game = GameOf(Rules::kZodi, "0 1 4 19 4 2 1 1 3 0 1 0");
  std::vector<std::string> written;
  for (const Move& move : game.Moves()) {
    written.push_back(FormatPly(game.Play(move.pit)));
    game.Undo();
  }
  EXPECT_THAT(written, testing::ElementsAre("B(1) 0", "C(4) 2", "D(19) 7", "E(4) 0", "F(2) 4"));
}

TEST(Notation, AnEndingSaysWhyAndWhoWon) {
  EXPECT_EQ(
      DescribeEnding(GameOf(Rules::kAwari, "1-1-0-0-0-0-0-1-0-0-0-0-22-23-S moves BbAcCdDeEfFa")),
      "The position has repeated, so the stones left are split evenly. North wins, 24.5 to 23.5.");
}

}  // namespace
}  // namespace awari
