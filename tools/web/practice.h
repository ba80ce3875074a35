#pragma once

#include <cstdint>

#include "engine/report/answer.h"
#include "game/position.h"
#include "probe/lookup/tablebase.h"

namespace awari {

// A random ending of a 48-stone game with that many stones left and South to move. The stores are
// set so that the tables prove the goal, a win or a draw, with nothing to spare, and at least one
// move is proved to throw it away. Throws Error(kBadInput) if the tables do not cover that size, or
// no such ending turns up.
Position DealEnding(const Tablebase& tables, int stones, Result goal, std::uint64_t seed);

}  // namespace awari
