#include "solver/geometry/half_order.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace awari {
namespace {

int Weight(Half half) { return 5 * half[0] + 4 * half[1] + 3 * half[2] + 2 * half[3] + half[4]; }

}  // namespace

std::span<const RowMove> Strip::MovesWith(Crossing crossing) const {
  const std::span<const RowMove> all = CrossingMoves();
  const int key = CrossingKey(crossing);
  const auto begin = std::partition_point(all.begin(), all.end(), [&](const RowMove& move) {
    return CrossingKey(move.ToCrossing()) < key;
  });
  return {begin, std::partition_point(begin, all.end(), [&](const RowMove& move) {
            return move.ToCrossing() == crossing;
          })};
}

HalfOrder::HalfOrder(std::span<const HalfOrder> smaller, const Workers& workers) {
  SortByWeight(static_cast<int>(smaller.size()));
  strips_.resize(PiecesOf(Size(), kLanes));
  workers.For(strips_.size(),
              [&](std::size_t index, int) { strips_[index] = MakeStrip(index, smaller); });
}

void HalfOrder::SortByWeight(int stones) {
  std::vector<std::uint32_t> next_place(5 * stones + 1);
  Half half = HalfAt(stones, 0);
  do ++next_place[Weight(half)];
  while (NextHalf(half));
  std::exclusive_scan(next_place.begin(), next_place.end(), next_place.begin(), 0U);

  halves_.resize(HalfCount(stones));
  places_.resize(HalfCount(stones));
  half = HalfAt(stones, 0);
  for (std::uint32_t& place : places_) {
    place = next_place[Weight(half)]++;
    halves_[place] = half;
    NextHalf(half);
  }
}

Strip HalfOrder::MakeStrip(std::size_t index, std::span<const HalfOrder> smaller) const {
  Strip strip{.first = static_cast<std::uint32_t>(index * kLanes),
              .rows = static_cast<std::uint32_t>(std::min(kLanes, Size() - index * kLanes))};
  std::array<int, kLanes> chain{};
  std::vector<RowMove> moves;
  moves.reserve(kLanes * kRowPits);
  for (std::uint32_t lane = 0; lane < strip.rows; ++lane) {
    const Half half = halves_[strip.first + lane];
    for (int pit = 0; pit < kRowPits; ++pit) {
      if (half[pit] == 0) continue;
      const auto [own, crossing] = Sow(half, pit);
      const std::uint32_t to = (crossing.stones == 0 ? *this : smaller[own.Stones()]).PlaceOf(own);
      moves.push_back({to, static_cast<std::uint8_t>(lane),
                       static_cast<std::uint8_t>(crossing.stones), crossing.lands});
      if (crossing.stones > 0) continue;
      ++strip.inner_end;
      if (to >= strip.first) {
        chain[lane] = std::max(chain[lane], chain[to - strip.first] + 1);
        continue;
      }
      ++strip.outer_end;
      if (std::find(strip.needs.begin(), strip.needs.end(), to / kLanes) == strip.needs.end()) {
        strip.needs.push_back(to / kLanes);
      }
    }
  }
  strip.longest_inner_chain = *std::max_element(chain.begin(), chain.end());

  // A counting sort, which keeps the order of the lanes. Inner moves take the one unused key.
  const auto key = [&](const RowMove& move) {
    const bool inner = move.crossing_stones == 0 && move.to >= strip.first;
    return inner ? 1 : CrossingKey(move.ToCrossing());
  };
  std::array<std::uint16_t, kCrossingKeys> next{};
  for (const RowMove& move : moves) ++next[key(move)];
  std::exclusive_scan(next.begin(), next.end(), next.begin(), std::uint16_t{0});
  strip.moves.resize(moves.size());
  for (const RowMove& move : moves) strip.moves[next[key(move)]++] = move;
  return strip;
}

}  // namespace awari
