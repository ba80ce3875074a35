#include <gtest/gtest.h>

#include <vector>

#include "awari/error.h"
#include "cli/board_sampler.h"
#include "indexer/index.h"

namespace awari {
namespace {

TEST(CanFollowAMove, HoldsForEveryBoardThatAMoveLeadsTo) {
  std::mt19937_64 random(1);
  for (const Rules rules : kAllRules) {
    for (int round = 0; round < 20'000; ++round) {
      const int stones = static_cast<int>(random() % (kMaxStones + 1));
      for (const Move& move : LegalMoves(rules, BoardAt(stones, random() % BoardCount(stones)))) {
        ASSERT_TRUE(CanFollowAMove(rules, move.next));
      }
    }
  }
}

TEST(CanFollowAMove, AsksMoreThanAnEmptyPit) {
  // The empty pit is the opponent's last, whose first stone would lie in the mover's first pit.
  EXPECT_TRUE(
      CanFollowAMove(Rules::kAwari, Board::FromPits({1, 0, 0, 0, 0, 41, 1, 1, 1, 1, 2, 0})));
  EXPECT_FALSE(
      CanFollowAMove(Rules::kAwari, Board::FromPits({0, 0, 0, 0, 0, 42, 1, 1, 1, 1, 2, 0})));
  // Only zodi lets a player leave the other without stones when there is a move that feeds.
  const Board starved = Board::FromPits({0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 44});
  EXPECT_TRUE(CanFollowAMove(Rules::kZodi, starved));
  EXPECT_FALSE(CanFollowAMove(Rules::kOware, starved));
}

TEST(BoardSampler, DrawsEveryBoardAboutEquallyOften) {
  BoardSampler sampler(Rules::kAwari, SampleSource::kUniform, 2, 2, 1);
  std::vector<int> counts(BoardCount(2));
  for (std::size_t draw = 0; draw < 1000 * counts.size(); ++draw) {
    ++counts[BoardIndex(sampler.Next().board)];
  }
  for (const int count : counts) EXPECT_NEAR(count, 1000, 150);
}

TEST(BoardSampler, GivesUpOnBoardsThatPlayCannotReach) {
  EXPECT_THROW(BoardSampler(Rules::kAwari, SampleSource::kGames, 47, 47, 1).Next(), Error);
}

}  // namespace
}  // namespace awari
