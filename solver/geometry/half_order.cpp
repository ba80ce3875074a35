#include "solver/geometry/half_order.h"

#include <algorithm>
#include <numeric>

namespace awari {
namespace {

constexpr std::size_t kSortKeysOfAKind = std::size_t{5 * kMaxStones + 1} * kRowPits;

// Halves of one weight are grouped by their last empty pit. That is the pit which a crossing move
// has just sown, so the moves of a tile read long runs of columns.
std::size_t SortKey(Half half) {
  const int weight = 5 * half[0] + 4 * half[1] + 3 * half[2] + 2 * half[3] + half[4];
  const auto first = static_cast<std::size_t>(weight) * kRowPits;
  for (int from_end = 0; from_end < kRowPits; ++from_end) {
    if (half[kRowPits - 1 - from_end] == 0) return first + from_end;
  }
  return kSortKeysOfAKind + first;
}

}  // namespace

HalfOrder::HalfOrder(int stones)
    : stones_(stones), halves_(HalfCount(stones)), places_(HalfCount(stones)) {
  Sort();
  ListMovesAndRounds();
}

void HalfOrder::Sort() {
  std::vector<std::uint32_t> next_place(2 * kSortKeysOfAKind);
  Half half = HalfAt(stones_, 0);
  do ++next_place[SortKey(half)];
  while (NextHalf(half));
  std::exclusive_scan(next_place.begin(), next_place.end(), next_place.begin(), 0U);

  half = HalfAt(stones_, 0);
  for (std::uint32_t& place : places_) {
    place = next_place[SortKey(half)]++;
    halves_[place] = half;
    NextHalf(half);
  }
}

void HalfOrder::ListMovesAndRounds() {
  const auto stored = static_cast<std::uint32_t>(StoredCount(stones_));
  std::uint32_t round_first = 0;
  for (std::uint32_t place = 0; place < Size(); ++place) {
    if (place % kLanes == 0) first_move_.push_back(moves_.size());
    const Half half = halves_[place];
    for (int pit = 0; pit < kRowPits; ++pit) {
      if (half[pit] == 0 || pit + half[pit] >= kRowPits) continue;
      const std::uint32_t to = PlaceOf(Sow(half, pit).own);
      moves_.push_back({place % static_cast<std::uint32_t>(kLanes), to});
      if (place >= stored || to < round_first) continue;
      // A strip that two rounds share is worked on twice, so a round ends between strips if it can.
      const std::uint32_t strip_first = place / kLanes * kLanes;
      round_first = to < strip_first ? strip_first : place;
      round_ends_.push_back(round_first);
    }
  }
  first_move_.push_back(moves_.size());
  moves_.shrink_to_fit();
  round_ends_.push_back(stored);
  round_ends_.push_back(Size());
}

std::size_t HalfOrder::EndOfRound(std::size_t place) const {
  return *std::ranges::upper_bound(round_ends_, place);
}

std::uint64_t HalfOrder::Bytes() const {
  return Size() * sizeof(Half) + moves_.size() * sizeof(LineMove) +
         (places_.size() + first_move_.capacity() + round_ends_.capacity()) * sizeof(std::uint32_t);
}

}  // namespace awari
