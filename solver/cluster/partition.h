#pragma once

#include <cstddef>

#include "solver/cells.h"

namespace awari {

// The strips of every matrix are dealt out to the ranks in turn. This is one rank's part.
struct Partition {
  std::size_t rank = 0;
  std::size_t ranks = 1;

  constexpr std::size_t Owner(std::size_t strip) const { return ranks == 1 ? 0 : strip % ranks; }
  constexpr bool Owns(std::size_t strip) const { return Owner(strip) == rank; }
  constexpr Partition Of(std::size_t other) const { return {other, ranks}; }

  // A strip's number among those of its owner, and back.
  constexpr std::size_t Local(std::size_t strip) const {
    return ranks == 1 ? strip : strip / ranks;
  }
  constexpr std::size_t Global(std::size_t local) const { return local * ranks + rank; }
  // The local numbers of this rank's among some strips.
  constexpr Range Local(Range strips) const {
    return {(strips.first + ranks - 1 - rank) / ranks, (strips.end + ranks - 1 - rank) / ranks};
  }
  // No rank has more of them.
  constexpr std::size_t Most(Range strips) const { return PiecesOf(strips.Size(), ranks); }
};

}  // namespace awari
