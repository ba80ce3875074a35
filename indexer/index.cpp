#include "indexer/index.h"

namespace awari {
namespace {

// The first six pits of layout `index` of `stones` in `pits` pits. Leaves in `index` the place of
// the remaining pits among their own layouts.
Half TakeHalf(int pits, int stones, std::uint64_t& index) {
  Half half;
  for (int pit = 0; pit < kRowPits; ++pit) {
    const auto& rest = kLayouts[pits - pit - 1];
    int here = 0;
    while (index >= rest[stones - here]) index -= rest[stones - here++];
    half = half + Half::InPit(pit, here);
    stones -= here;
  }
  return half;
}

int LastFilledPit(Half half) {
  int pit = kRowPits - 1;
  while (pit > 0 && half[pit] == 0) --pit;
  return pit;
}

}  // namespace

Half HalfAt(int stones, std::uint64_t rank) { return TakeHalf(kRowPits, stones, rank); }

Board BoardAt(int stones, std::uint64_t index) {
  const Half mover = TakeHalf(kBoardPits, stones, index);
  return {mover, HalfAt(stones - mover.Stones(), index)};
}

bool NextHalf(Half& half) {
  const int last = LastFilledPit(half);
  if (last == 0) return false;
  half = half.Without(last) + Half::InPit(last - 1, 1) + Half::InPit(kRowPits - 1, half[last] - 1);
  return true;
}

bool NextMoverHalf(Half& half, int stones) {
  if (half.Stones() < stones) {
    half = half + Half::InPit(kRowPits - 1, 1);
    return true;
  }
  const int last = LastFilledPit(half);
  if (last == 0) return false;
  half = half.Without(last) + Half::InPit(last - 1, 1);
  return true;
}

bool NextBoard(Board& board) {
  if (NextHalf(board.opponent)) return true;
  const int stones = board.Stones();
  if (!NextMoverHalf(board.mover, stones)) return false;
  board.opponent = Half::InPit(kRowPits - 1, stones - board.mover.Stones());
  return true;
}

}  // namespace awari
