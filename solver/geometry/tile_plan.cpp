#include "solver/geometry/tile_plan.h"

#include <algorithm>
#include <array>

namespace awari {
namespace {

struct CrossingList {
  std::array<Crossing, std::size_t{2} * kMaxStones> all{};
  std::array<std::size_t, kMaxStones + 1> count{1};                        // by the mover's stones
  std::array<std::array<std::uint8_t, kMaxStones + 1>, kRowPits> index{};  // as kDrops
};

constexpr CrossingList kCrossingList = [] {
  CrossingList list;
  for (int stones = 1; stones <= kMaxStones; ++stones) {
    std::size_t& count = list.count[stones] = list.count[stones - 1];
    for (int pit = 0; pit < kRowPits; ++pit) {
      const Crossing crossing = kDrops[pit][stones].crossing;
      std::size_t index = 0;
      while (index < count && list.all[index] != crossing) ++index;
      if (index == count) list.all[count++] = crossing;
      list.index[pit][stones] = static_cast<std::uint8_t>(index);
    }
  }
  return list;
}();

static_assert(StoredStrips(kMaxStones).end <= UINT16_MAX);

}  // namespace

std::span<const Crossing> CrossingsOf(int mover_stones) {
  return std::span(kCrossingList.all).first(kCrossingList.count[mover_stones]);
}

TilePlan::TilePlan(int mover_stones, Range lines, std::span<const HalfOrder> orders)
    : lines_(lines) {
  // A move is sorted as one number: its crossing, the place that it leaves behind, and its line.
  constexpr int kFieldBits = 24;
  constexpr std::uint64_t kField = (std::uint64_t{1} << kFieldBits) - 1;
  std::vector<std::uint64_t> keys;
  keys.reserve(lines.Size() * kRowPits);
  for (std::size_t line = 0; line < lines.Size(); ++line) {
    const Half half = orders[mover_stones].At(lines.first + line);
    for (int pit = 0; pit < kRowPits; ++pit) {
      if (half[pit] == 0) continue;
      const auto [left, crossing] = Sow(half, pit);
      const std::uint64_t index = kCrossingList.index[pit][half[pit]];
      const std::uint64_t place = orders[mover_stones - crossing.stones].PlaceOf(left);
      keys.push_back((index << kFieldBits | place) << kFieldBits | line);
    }
  }
  std::ranges::sort(keys);

  moves_.reserve(keys.size());
  for (const std::uint64_t key : keys) {
    const std::uint64_t place = key >> kFieldBits & kField;
    const Step step{static_cast<std::uint16_t>(key >> 2 * kFieldBits),
                    static_cast<std::uint16_t>(place / kLanes),
                    static_cast<std::uint32_t>(moves_.size())};
    if (steps_.empty() || steps_.back().crossing != step.crossing ||
        steps_.back().strip != step.strip) {
      steps_.push_back(step);
    }
    moves_.push_back(
        {static_cast<std::uint32_t>(place % kLanes), static_cast<std::uint32_t>(key & kField)});
  }
  steps_.push_back({.first_move = static_cast<std::uint32_t>(moves_.size())});
  steps_.shrink_to_fit();
}

}  // namespace awari
