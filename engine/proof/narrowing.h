// Proves bounds for a position beyond the tables, or one that they leave open.
//
// It asks only whether one player can force so many stones within so many plies, and every line
// that is still open at the horizon counts against that player. No guess enters the answer, and
// neither does the path to a board, so the answer holds under every rule of repetition. A bound is
// found at the least depth that proves it, which makes its move one that progresses.
#pragma once

#include <cstdint>

#include "probe/root/root.h"

namespace awari {

struct NarrowingLimits {
  Deadline deadline;
  int depth = 0;
  std::uint64_t nodes = 0;
};

// Narrows the bounds that ProbeRoot gave, until they all meet or a limit is reached. A move that
// raises the position's lower bound becomes the first. Returns the nodes searched.
std::uint64_t NarrowBounds(const Tablebase& tables, const Board& board, History history,
                           const NarrowingLimits& limits, Ranking& ranking);

}  // namespace awari
