// A perfect index of the boards with a given number of stones: a board's place in the ascending
// lexicographic order of its twelve pits, the mover's first. With two stones:
//
//      0   0 0 0 0 0 0  0 0 0 0 0 2
//      1   0 0 0 0 0 0  0 0 0 0 1 1
//      2   0 0 0 0 0 0  0 0 0 0 2 0
//     77   2 0 0 0 0 0  0 0 0 0 0 0
//
// Halves are ranked in the same way. The boards that share a mover's half are consecutive, in the
// order of the opponent's half: they are one row of a *split*, the matrix of all boards whose mover
// has the same number of stones.
#pragma once

#include <array>
#include <cstdint>

#include "awari/board.h"

namespace awari {

// kLayouts[pits][stones]: the ways to lay that many stones in that many pits.
inline constexpr auto kLayouts = [] {
  std::array<std::array<std::uint64_t, kMaxStones + 1>, kBoardPits + 1> layouts{};
  layouts[0][0] = 1;
  for (int pits = 1; pits <= kBoardPits; ++pits) {
    layouts[pits][0] = 1;
    for (int stones = 1; stones <= kMaxStones; ++stones) {
      layouts[pits][stones] = layouts[pits - 1][stones] + layouts[pits][stones - 1];
    }
  }
  return layouts;
}();

constexpr std::uint64_t BoardCount(int stones) { return kLayouts[kBoardPits][stones]; }
constexpr std::uint64_t HalfCount(int stones) { return kLayouts[kRowPits][stones]; }
constexpr std::uint64_t SplitSize(int stones, int mover_stones) {
  return HalfCount(mover_stones) * HalfCount(stones - mover_stones);
}

// How many layouts of `stones` in `pits` pits come before the first that begins with `half`.
constexpr std::uint64_t LayoutsBefore(Half half, int pits, int stones) {
  std::uint64_t before = 0;
  for (int pit = 0; pit < kRowPits && pits - pit > 1; ++pit) {
    const auto& layouts = kLayouts[pits - pit];
    before += layouts[stones] - layouts[stones - half[pit]];
    stones -= half[pit];
  }
  return before;
}

constexpr std::uint64_t HalfRank(Half half) { return LayoutsBefore(half, kRowPits, half.Stones()); }

// A move leaves the pit that it sowed empty, so only such a half can be left behind. The others are
// called full.
constexpr bool HasEmptyPit(Half half) {
  constexpr std::uint64_t kOnes = 0x010101010101;
  return ((half.Bytes() - kOnes) & kOnes << 7) != 0;
}

constexpr std::uint64_t FullLayouts(int pits, int stones) {
  return stones < pits ? 0 : kLayouts[pits][stones - pits];
}
constexpr std::uint64_t CountWithEmptyPit(int stones) {
  return HalfCount(stones) - FullLayouts(kRowPits, stones);
}

// The rank of a half that has an empty pit, among those alone.
constexpr std::uint64_t RankWithEmptyPit(Half half) {
  std::uint64_t rank = HalfRank(half);
  for (int pit = 0, stones = half.Stones(); half[pit] != 0; stones -= half[pit++]) {
    const int pits = kRowPits - pit;
    rank -= FullLayouts(pits, stones) - FullLayouts(pits, stones - half[pit] + 1);
  }
  return rank;
}

constexpr std::uint64_t BoardIndex(const Board& board) {
  return LayoutsBefore(board.mover, kBoardPits, board.Stones()) + HalfRank(board.opponent);
}

// A board's place within its split, row by row.
constexpr std::uint64_t IndexInSplit(const Board& board) {
  return HalfRank(board.mover) * HalfCount(board.opponent.Stones()) + HalfRank(board.opponent);
}

// The inverses. They require rank < HalfCount(stones) and index < BoardCount(stones).
Half HalfAt(int stones, std::uint64_t rank);
Board BoardAt(int stones, std::uint64_t index);

// Step to the next in order. After the last they return false and change nothing.
bool NextHalf(Half& half);
bool NextBoard(Board& board);

// Steps through the movers' halves of a whole table in index order, starting from the empty half:
// that is, through the rows of all its splits.
bool NextMoverHalf(Half& half, int stones);

}  // namespace awari
