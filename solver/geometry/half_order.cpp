#include "solver/geometry/half_order.h"

#include <algorithm>
#include <numeric>

namespace awari {
namespace {

bool StaysInItsRow(Half half, int pit) { return half[pit] > 0 && pit + half[pit] < kRowPits; }

}  // namespace

HalfOrder::HalfOrder(int stones, Kind kind)
    : stones_(stones), halves_(HalfCount(stones)), places_(HalfCount(stones)) {
  Sort(kind);
  if (kind == Kind::kByChains) ListMovesAndRounds();
}

void HalfOrder::Sort(Kind kind) {
  constexpr std::uint8_t kFull = UINT8_MAX;
  std::vector<std::uint8_t> chains(Size());  // by rank
  std::vector<std::uint32_t> next_place(kFull + 1);
  Half half = HalfAt(stones_, 0);
  for (std::uint8_t& chain : chains) {
    chain = HasEmptyPit(half) ? 0 : kFull;
    for (int pit = 0; pit < kRowPits && chain != kFull && kind == Kind::kByChains; ++pit) {
      if (!StaysInItsRow(half, pit)) continue;
      chain = std::max<std::uint8_t>(chain, chains[HalfRank(Sow(half, pit).own)] + 1);
    }
    ++next_place[chain];
    NextHalf(half);
  }
  std::exclusive_scan(next_place.begin(), next_place.end(), next_place.begin(), 0U);

  half = HalfAt(stones_, 0);
  for (std::size_t rank = 0; rank < Size(); ++rank, NextHalf(half)) {
    places_[rank] = next_place[chains[rank]]++;
    halves_[places_[rank]] = half;
  }
}

void HalfOrder::ListMovesAndRounds() {
  const auto stored = static_cast<std::uint32_t>(StoredCount(stones_));
  std::uint32_t round_first = 0;
  for (std::uint32_t place = 0; place < Size(); ++place) {
    if (place % kLanes == 0) first_move_.push_back(moves_.size());
    const Half half = halves_[place];
    for (int pit = 0; pit < kRowPits; ++pit) {
      if (!StaysInItsRow(half, pit)) continue;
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
