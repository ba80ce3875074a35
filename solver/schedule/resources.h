#pragma once

#include <cstdint>
#include <optional>

#include "solver/schedule/grain.h"

namespace awari {

struct Resources {
  int threads = 1;           // of each rank
  std::uint64_t memory = 0;  // the cap on each rank's resident memory
  int ranks = 1;
  std::optional<Grain> grain;  // empty: that which suits the threads

  Grain GetGrain() const { return grain.value_or(Grain::For(threads)); }
};

}  // namespace awari
