#include "game/moves.h"

#include <gtest/gtest.h>

#include "game/rule_names.h"
#include "support/reference.h"

namespace awari {
namespace {

TEST(Moves, CapturesMatchZodisOwnExample) {
  std::vector<int> captured;
  for (const Move& move : LegalMoves(Rules::kZodi, BoardOf("0 1 4 19 4 2 1 1 3 0 1 0"))) {
    captured.push_back(move.captured);
  }
  EXPECT_EQ(captured, (std::vector{0, 2, 7, 0, 4}));
}

TEST(Moves, ALapSkipsTheEmptiedPit) {
  EXPECT_EQ(Play(Rules::kAwari, BoardOf("12 0 0 0 0 0 0 0 0 0 0 0"), 0).next.Turned(),
            BoardOf("0 2 1 1 1 1 1 1 1 1 1 1"));
}

TEST(Moves, TheRuleSetsDifferOnTakingTheWholeRow) {
  const Board board = BoardOf("1 0 0 0 0 1 1 0 0 0 0 0");
  EXPECT_EQ(LegalMoves(Rules::kAwari, board).size(), 1);
  EXPECT_EQ(LegalMoves(Rules::kZodi, board)[1].captured, 2);
  EXPECT_EQ(LegalMoves(Rules::kOware, board)[1].captured, 0);
}

TEST(Moves, LegalMovesAreThoseOfTheReferenceBoards) {
  for (const CsvRow& row : ReadReference("boards.csv")) {
    std::vector<int> expected;
    for (int pit = 0; pit < kRowPits; ++pit) {
      if (!row[3 + pit].empty()) expected.push_back(pit);
    }
    std::vector<int> found;
    for (const Move& move : LegalMoves(ParseRules(row[0]), BoardOf(row[1]))) {
      found.push_back(move.pit);
    }
    EXPECT_EQ(found, expected) << row[0] << " " << row[1];
  }
}

}  // namespace
}  // namespace awari
