// The parts of the packed format, each by itself.
#include <gtest/gtest.h>

#include <random>
#include <set>

#include "db/packed/rank_encoder.h"
#include "game/moves.h"

namespace awari {
namespace {

TEST(StoredBoards, NumbersItsBoardsWithoutGaps) {
  for (int stones = 0; stones <= 10; ++stones) {
    std::vector<std::set<std::uint64_t>> entries(stones + 1);
    Board board = BoardAt(stones, 0);
    do {
      const std::optional<std::uint64_t> entry = StoredBoards::EntryOf(board);
      if (!entry) continue;
      ASSERT_TRUE(entries[board.mover.Stones()].insert(*entry).second);
      const auto [band, row, column] = StoredBoards(stones, board.mover.Stones()).PlaceOf(*entry);
      ASSERT_EQ(row, HalfRank(board.mover));
      ASSERT_EQ(band * StoredBoards::kBandColumns + column, RankWithEmptyPit(board.opponent));
    } while (NextBoard(board));
    for (int split = 0; split <= stones; ++split) {
      EXPECT_EQ(entries[split].size(), StoredBoards(stones, split).Entries());
      EXPECT_TRUE(entries[split].empty() || *entries[split].rbegin() + 1 == entries[split].size());
    }
  }
}

TEST(StoredBoards, RanksHalvesAmongThoseWithAnEmptyPit) {
  for (const int stones : {5, 6, 7, 13, 24}) {
    std::uint64_t next = 0;
    Half half = HalfAt(stones, 0);
    do {
      const Pits pits = Board{half, Half()}.ToPits();
      const bool has_empty_pit = std::count(pits.begin(), pits.begin() + kRowPits, 0) > 0;
      ASSERT_EQ(HasEmptyPit(half), has_empty_pit);
      ASSERT_TRUE(!has_empty_pit || RankWithEmptyPit(half) == next++);
    } while (NextHalf(half));
    EXPECT_EQ(next, CountWithEmptyPit(stones));
  }
}

bool ReachesStoredBoardsWithin(const Board& board, int moves) {
  if (StoredBoards::EntryOf(board)) return true;
  return moves > 0 && std::ranges::all_of(LegalMoves(Rules::kZodi, board), [&](const Move& move) {
           return move.captured > 0 || ReachesStoredBoardsWithin(move.next, moves - 1);
         });
}

TEST(StoredBoards, AreAtMostTwoQuietMovesAwayAtAnySize) {
  std::mt19937_64 random(1);
  for (const int stones : {8, 21, 32, 47, 48}) {
    for (int round = 0; round < 20'000; ++round) {
      const Board board = BoardAt(stones, random() % BoardCount(stones));
      ASSERT_TRUE(ReachesStoredBoardsWithin(board, 2));
      const std::optional<std::uint64_t> entry = StoredBoards::EntryOf(board);
      if (!entry) continue;
      const StoredBoards split(stones, board.mover.Stones());
      ASSERT_LT(*entry, split.Entries());
      ASSERT_EQ(split.PlaceOf(*entry).row, HalfRank(board.mover));
    }
  }
}

TEST(PrefixCode, GivesCodesByLengthAndThenBySymbol) {
  const std::vector<std::uint8_t> lengths = {3, 1, 3, 2};  // 110, 0, 111, 10
  const std::array bytes{std::byte{0b110'0'111'1}, std::byte{0b0'0'000000}};
  BitReader bits(bytes);
  std::array<std::uint16_t, 5> symbols{};
  ASSERT_TRUE(PrefixCode(lengths).Read(bits, symbols));
  EXPECT_EQ(symbols, (std::array<std::uint16_t, 5>{0, 1, 2, 3, 1}));
}

TEST(PrefixCode, RefusesWhatIsNoCode) {
  for (const std::vector<std::uint8_t>& lengths :
       {std::vector<std::uint8_t>{1, 1, 2}, {0}, {1, 49}}) {
    EXPECT_FALSE(PrefixCode::AreLengths(lengths));
  }
  const PrefixCode only_zero(std::vector<std::uint8_t>{1});
  const std::array bytes{std::byte{0b001'00000}};
  BitReader bits(bytes);
  EXPECT_TRUE(only_zero.Skip(bits, 2));
  EXPECT_FALSE(only_zero.Skip(bits, 1));
}

// The codes are fitted to ranks that halve in number, so those of the others are the longest.
TEST(RankCodes, GiveBackAnyRanksWholeAndOneByOne) {
  std::mt19937_64 random(1);
  for (const int stones : {0, 1, 26, 48}) {
    const auto most = static_cast<int>(RankCodes::Ranks(stones)) - 1;
    std::vector<std::uint64_t> counts(RankCodes::Pairs(stones));
    for (int first = 0; first <= most; ++first) {
      for (int second = 0; second <= most; ++second) {
        counts[RankCodes::PairOf(stones, first, second)] =
            (1ULL << 40) >> std::min(63, first + second);
      }
    }
    const RankCodes codes = FitRankCodes(stones, counts);
    const LayoutOfFormat2 layout({.id = {Rules::kAwari, stones}, .format = kPackedFormatVersion});
    const RankEncoder encoder(layout, stones, codes);
    for (const std::size_t size : {1, 2, 3, 63, 1023, 1024}) {
      for (const std::uint64_t one_wild_in : {1, 20, 1 << 20}) {
        std::vector<std::int8_t> ranks(size);
        for (std::int8_t& rank : ranks) {
          rank = static_cast<std::int8_t>(random() % one_wild_in == 0
                                              ? random() % (most + 1)
                                              : std::min(most, std::countr_zero(random())));
        }
        EncodedPart part;
        const std::span block = encoder.AddBlock(ranks, part);
        std::vector<std::int8_t> decoded(size);
        ASSERT_TRUE(codes.Decode(block, decoded));
        ASSERT_EQ(decoded, ranks);
        for (std::size_t at = 0; at < size; ++at) ASSERT_EQ(codes.RankAt(block, at), ranks[at]);
        EXPECT_FALSE(codes.Decode(block.first(block.size() - 1), decoded));
        EXPECT_EQ(codes.RankAt(block.first(block.size() - 1), size - 1), std::nullopt);
      }
    }
  }
}

}  // namespace
}  // namespace awari
