#include "indexer/index.h"

#include <gtest/gtest.h>

#include <random>

#include "support/reference.h"

namespace awari {
namespace {

TEST(Index, CountsAreTheBinomials) {
  EXPECT_EQ(BoardCount(0), 1U);
  EXPECT_EQ(BoardCount(24), 417'225'900U);
  EXPECT_EQ(BoardCount(48), 279'871'768'995U);
  EXPECT_EQ(HalfCount(48), 2'869'685U);
}

TEST(Index, NumbersEverySmallBoardInLexicographicOrder) {
  for (int stones = 0; stones <= 7; ++stones) {
    Board board = BoardAt(stones, 0);
    std::uint64_t index = 0;
    for (Board last = board; NextBoard(board); last = board) {
      ASSERT_LT(last.ToPits(), board.ToPits());
      ASSERT_EQ(BoardIndex(board), ++index);
      ASSERT_EQ(BoardAt(stones, index), board);
    }
    EXPECT_EQ(index + 1, BoardCount(stones));
  }
}

TEST(Index, GoesBothWaysUpToTheFullGame) {
  std::mt19937_64 random(1);
  for (int stones = 0; stones <= kMaxStones; ++stones) {
    for (int trial = 0; trial < 500; ++trial) {
      const std::uint64_t index = random() % BoardCount(stones);
      const Board board = BoardAt(stones, index);
      ASSERT_EQ(board.Stones(), stones);
      ASSERT_EQ(BoardIndex(board), index);
      ASSERT_EQ(HalfAt(board.mover.Stones(), HalfRank(board.mover)), board.mover);
    }
  }
  EXPECT_EQ(BoardIndex(BoardOf("48 0 0 0 0 0 0 0 0 0 0 0")), BoardCount(48) - 1);
}

}  // namespace
}  // namespace awari
