#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "awari/board.h"

namespace awari {

// Boards by value; the count for value v is at v + kMaxStones.
using Histogram = std::array<std::uint64_t, 2 * kMaxStones + 1>;

// Counts `values`, each within ±kMaxStones, into the histogram.
void AddToHistogram(std::span<const std::int8_t> values, Histogram& histogram);

inline void AddToHistogram(const Histogram& more, Histogram& histogram) {
  for (std::size_t value = 0; value < histogram.size(); ++value) histogram[value] += more[value];
}

}  // namespace awari
