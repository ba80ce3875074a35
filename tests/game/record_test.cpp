#include "game/record.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>

#include "awari/error.h"
#include "support/games.h"
#include "support/reference.h"

namespace awari {
namespace {

// For each game of the text, its letters, and after a "!" its fault.
std::vector<std::string> GamesIn(std::string_view text) {
  std::vector<std::string> games;
  for (const Record& record : ParseRecords(text)) {
    const Replay replay = ReplayRecord(record.rules.value_or(Rules::kAwari), record);
    std::string& letters = games.emplace_back();
    for (const Ply& ply : replay.game.Plies()) letters += ply.Letter();
    if (!replay.fault.empty()) letters += '!' + replay.fault;
  }
  return games;
}

using testing::ElementsAre;
using testing::StartsWith;

TEST(Record, EveryFormGivesTheSameMoves) {
  for (const char* text : {
           "[Variant \"Oware Abapa\"]\n[Result \"*\"]\n\n1. F f 2. C b *\n",
           "\uFEFF[Event \"Ten moves\"]\r\n\r\n1. F f\r\n\r\n2. C b 26-22\r\n",
           "[Event \u201Cx\u201D]\r1.F f2.C\u00A02\u2026b 26\u201322",
           "{a (face} 1. F {bad) [Event \"x\"]} 1... f (1... e (1... d {)}) 2. A) 2. C+2!? $1 b",
           "# a bad cafe\n1. F f ; a fad\n2. C b 1/2-1/2",
           "FfCb",
           "ffcb",
           "FFCB",
           "Ffcb",
           "F f C b",
           "F,f,C,b",
           "F;f; C;b",
           "Ff\nCb\n",
           "F(4) 0 f(4) 0 C(5) 0 b(6) 0",
           "1. F(4) 0, f (4) 0\n2. C(5) 0, b(6)",
           "1. f1c2 a2d1 2. c1e2 e2b1",
           "startpos moves FfCb",
           "startpos moves 1. F f 2. C+0 b *",
           "position startpos moves f1c2 a2d1 c1e2 e2b1",
           "1. 6 6 2. 3 2 1-0",
           "6 12 3 8",
           "6632",
           "[Digits \"0-5\"]\n[5, 5, 2, 1]",
           "[Digits \"0-5\"]\n[5. 5.0 2. 1.]",
           "[Digits \"0-11\"]\n(5, 11, 2, 7)",
           "[\n  6,\n  6,\n  3,\n  2\n]",
       }) {
    EXPECT_THAT(GamesIn(text), ElementsAre("FfCb")) << text;
  }
}

TEST(Record, GamesAreDividedByTagsResultsAndNumbers) {
  for (const char* text :
       {"[Round \"1\"]\n1. F f\n[Round \"2\"]\n1. C c", "1. F f * 1. C c *", "1. F f\n1. C c",
        "Ff 0-1 {so it goes} Cc", "startpos moves Ff\nstartpos moves Cc"}) {
    EXPECT_THAT(GamesIn(text), ElementsAre("Ff", "Cc")) << text;
  }
  EXPECT_THAT(GamesIn("[Round \"1\"]\n\n[Round \"2\"]\n1. C"), ElementsAre("", "C"));
}

TEST(Record, LinesOfLettersAreAGameEachUnlessTheyContinue) {
  std::mt19937 random(5);
  const Game game = RandomGame(Rules::kAwari, StartPosition(), random);
  std::string letters;
  for (const Ply& ply : game.Plies()) letters += ply.Letter();
  EXPECT_THAT(GamesIn(letters + '\n' + letters), ElementsAre(letters, letters));
  EXPECT_THAT(GamesIn(letters.substr(0, 8) + '\n' + letters.substr(8)), ElementsAre(letters));
}

TEST(Record, DigitsAreReadTheOneLegalWayOrAskedAbout) {
  const auto read_by = [](const char* text, const char* digits) {
    return FormatSetup(
        ReplayRecord(Rules::kOware, ParseRecords(text)[0], ParseDigits(digits)).game);
  };
  EXPECT_THAT(read_by("[5, 5, 1, 2]", "0-5"), testing::EndsWith("moves FfBc"));
  EXPECT_THAT(read_by("5, 11, 1, 8", "0-11"), testing::EndsWith("moves FfBc"));
  EXPECT_THAT(GamesIn("1. 6 6 2. 2 3"), ElementsAre("FfBc"));
  EXPECT_THAT(GamesIn("2024\nF f"), ElementsAre(StartsWith("!line 1: no numbering"), "Ff"));
  EXPECT_THAT(GamesIn("1\n1. F f"), ElementsAre(StartsWith("!line 1: "), "Ff"));
  EXPECT_THAT(GamesIn("[[0, 0], [6, 6]]"), ElementsAre("Aa", "Ff"));
  const std::pair<const char*, const char*> cases[] = {
      {"[5, 5, 1, 2]",
       "!line 1: these digits can be read in more than one way: 0-5 gives FfBc, 1-6 gives EeAb."},
      {"5, 11, 1, 8", "!line 1: these digits can be read in more than one way: 0-11 gives FfBc"},
      {"1 1 1 1", "!line 1: no numbering"},
      {"0 0 0 1 2 3", "Aa!line 1: move 2, A, is illegal"},
      {"[Digits \"0-5\"] 5 6", "F!line 1: 6 is none of the pits 0-5."},
      {"6 6 2 3.", "FfB!line 1: a pit's number has a dot"},
      {"5.0, 5.0", "!line 1: '5.0' may be one pit"},
      {"1 F f 2 C b", "!line 1: the game mixes letters and digits"},
      {"2026 finals", "!line 1: 'finals' is not a move"},
  };
  for (const auto& [text, expected] : cases) {
    EXPECT_THAT(GamesIn(text), ElementsAre(StartsWith(expected)));
  }
}

TEST(Record, WholeGamesInDigitsNeedNoHelpEvenAGameALine) {
  std::mt19937 random(7);
  for (const Digits digits : kAllDigits) {
    std::string text;
    std::vector<std::string> games;
    for (int round = 0; round < 20; ++round) {
      const Game game = RandomGame(Rules::kAwari, StartPosition(), random);
      std::string& letters = games.emplace_back();
      for (const Ply& ply : game.Plies()) {
        text += std::to_string(digits.first + (digits.last > 6 ? ply.Origin() : ply.pit)) + ' ';
        letters += ply.Letter();
      }
      text += '\n';
    }
    EXPECT_EQ(GamesIn(text), games);
  }
}

TEST(Record, PlayStrategysPlayersAreSouthAndNorth) {
  const Record record = ParseRecords("[P1 \"kofi\"] [P2 \"ama\"] [North \"?\"] 1. f1c2")[0];
  EXPECT_EQ(TagValue(record, "South"), "kofi");
  EXPECT_EQ(TagValue(record, "North"), "ama");
}

TEST(Record, NorthMayOpen) {
  EXPECT_THAT(GamesIn("1. d A 2. b"), ElementsAre("dAb"));
  EXPECT_THAT(GamesIn("[FEN \"4-4-4-4-4-4-4-4-4-4-4-4-0-0-N\"] 1. d"), ElementsAre("d"));
}

TEST(Record, TheVariantOrTheNotationGivesTheRules) {
  const auto rules_of = [](const char* text) { return ParseRecords(text)[0].rules; };
  EXPECT_EQ(rules_of("[variant \"OWARE ABAPA\"] F"), Rules::kOware);
  EXPECT_EQ(rules_of("[Variant \"Zodi\"] F"), Rules::kZodi);
  EXPECT_EQ(rules_of("f1c2"), Rules::kOware);
  EXPECT_EQ(rules_of("[Event \"Oware open\"] F"), std::nullopt);
}

TEST(Record, AFaultNamesItsPlaceAndSpoilsOnlyItsOwnGame) {
  const std::pair<const char*, const char*> cases[] = {
      {"1. F f\n2. C f 3. A", "FfC!line 2: move 2, f, is illegal. Pit f is empty."},
      {"1. F f 2. b C", "Ff!line 1: move 2, b, is illegal. It is South's turn"},
      {"F(4) 0 f(3) 0", "F!line 1: move 1, f, is illegal. The record sows 3"},
      {"1. F f 2. G b", "Ff!line 1: 'G' is not a move"},
      {"1. F {oh f", "F!line 1: a comment's '{' is never closed"},
      {"1. F (1. E (1. D) f", "F!line 1: a variation's '(' is never closed"},
      {"[Round \"1\"]\n[South Ama]\n1. F", "!line 2: '[South Ama]' is not a tag"},
      {"[FEN \"1 2\"]\n1. F", "!line 1: position '1 2': found 2 numbers"},
      {"My games", "!line 1: 'My' is not a move"},
  };
  for (const auto& [text, expected] : cases) {
    EXPECT_THAT(GamesIn(std::string(text) + "\n[Event \"next\"]\n1. C c"),
                ElementsAre(StartsWith(expected), "Cc"));
  }
}

TEST(Record, TextWithNoGameOrOverALimitIsRefused) {
  EXPECT_THROW(ParseRecords(" {nothing} *"), Error);
  EXPECT_THROW(ParseRecords(std::string(kMaxRecordBytes + 1, ' ')), Error);
  EXPECT_THAT(ParseRecords(std::string(kMaxRecordPlies + 1, 'A'))[0].fault,
              testing::HasSubstr("limit"));
  EXPECT_THAT(GamesIn("F" + std::string(100'000, '(') + std::string(100'000, ')') + "f"),
              ElementsAre("Ff"));
}

TEST(Record, ReplayGoesOnThroughARepetition) {
  EXPECT_THAT(GamesIn("[FEN \"1 1 0 0 0 0 0 1 0 0 0 0\"] BbAcCdDeEfFaBb"),
              ElementsAre("BbAcCdDeEfFaBb"));
}

TEST(Record, IsWrittenAsOgn) {
  const Game game = GameOf(Rules::kOware, "1-1-0-0-0-0-0-1-0-0-0-1-21-23-N moves f");
  EXPECT_EQ(FormatRecord(game, std::array{Tag{"South", "A \"B\"\n[C"}}),
            "[Variant \"Oware Abapa\"]\n[South \"A \\\"B\\\" [C\"]\n[Result \"21-25\"]\n"
            "[FEN \"1-1-0-0-0-0-0-1-0-0-0-1-21-23-N\"]\n\n1. f+2 21-25\n");
  EXPECT_THROW(FormatRecord(game, std::array{Tag{"x\"] F [y", ""}}), Error);
}

TEST(Record, WhatIsWrittenReadsBackTheSame) {
  const std::array starts = {StartPosition(), StartPosition(2),
                             ParseSetup("3 0 1 2 0 4 1 1 0 2 0 1").start,
                             ParseSetup("3-0-1-2-0-4-1-1-0-2-0-1-17-16-N").start};
  const Tag name{"North", "\"Kofi\"] \\ {\u201CK\u201D} moves\\"};
  std::mt19937 random(6);
  for (int round = 0; round < 240; ++round) {
    Game game = RandomGame(kAllRules[round % 3], starts[round % 4], random);
    for (int back = 0; back < round % 5 * 20; ++back) game.Undo();
    const std::vector<Record> records = ParseRecords(FormatRecord(game, std::array{name}));
    ASSERT_EQ(records.size(), 1);
    ASSERT_EQ(records[0].rules, game.GetRules());
    ASSERT_EQ(records[0].tags[1], name);
    const Replay replay = ReplayRecord(game.GetRules(), records[0]);
    ASSERT_EQ(replay.fault, "");
    ASSERT_EQ(FormatSetup(replay.game), FormatSetup(game));
  }
}

// Games from other programs' tests, whose licences keep them outside the project.
TEST(Record, OutsideGamesReplayToTheirPositionsEndingsAndScores) {
  const std::filesystem::path file = AWARI_SOURCE_DIR "/../shared/reference/oware-games.csv";
  if (!std::filesystem::exists(file)) GTEST_SKIP() << file << " is absent";
  for (const CsvRow& row : ReadCsv(file)) {
    SCOPED_TRACE(row[0]);
    const Game game = GameOf(Rules::kOware, "startpos moves " + row[5]);
    EXPECT_EQ(std::to_string(game.Plies().size()), row[1]);
    EXPECT_EQ(FormatPosition(game.Current()), row[2]);
    EXPECT_EQ(game.Over() ? EndingName(game.GetEnding()) : "unfinished", row[3]);
    EXPECT_EQ(game.Over() ? FormatScore(game.GetScore()) : "", row[4]);
    EXPECT_EQ(ReplayRecord(Rules::kOware, ParseRecords(row[5])[0]).game.Plies(), game.Plies());
  }
}

}  // namespace
}  // namespace awari
