#include "db/histogram.h"

#include <algorithm>

namespace awari {

void AddToHistogram(std::span<const std::int8_t> values, Histogram& histogram) {
  // Neighbours are often equal; separate counters keep one increment from waiting for the last.
  // They are indexed by the bare byte, and emptied long before they could overflow.
  constexpr std::size_t kWays = 8;
  constexpr std::size_t kLeastForCounters = 4096;
  constexpr std::size_t kMostForCounters = std::size_t{1} << 30;
  while (values.size() >= kLeastForCounters) {
    std::array<std::array<std::uint32_t, 256 + 16>, kWays> counts{};
    const std::size_t count = std::min(values.size(), kMostForCounters) / kWays * kWays;
    for (std::size_t at = 0; at < count; at += kWays) {
      for (std::size_t way = 0; way < kWays; ++way) {
        ++counts[way][static_cast<std::uint8_t>(values[at + way])];
      }
    }
    for (int value = -kMaxStones; value <= kMaxStones; ++value) {
      for (const auto& way : counts)
        histogram[value + kMaxStones] += way[static_cast<std::uint8_t>(value)];
    }
    values = values.subspan(count);
  }
  for (const std::int8_t value : values) ++histogram[value + kMaxStones];
}

}  // namespace awari
