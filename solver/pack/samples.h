// The stored boards to which a plane's predictor is fitted.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "pack/band_feed.h"

namespace awari {

struct BoardSample {
  Pits pits;
  std::int8_t value;
  bool exit_is_best;  // so that any lower number will do for rank 0
};

std::size_t SampleCount(int stones);

// In random order, but for this: each even one and the next share a code in the file. They depend
// on the table alone. `advance` gets each share of the work that is done.
std::vector<BoardSample> DrawSamples(BandFeed& feed, const TableState& table, Plane plane,
                                     const std::function<void(double)>& advance);

}  // namespace awari
