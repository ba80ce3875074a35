#pragma once

#include <cstdint>

#include "game/game.h"

namespace awari {

inline constexpr int kMaxPerftDepth = 100;

// The lines of exactly `depth` plies that can follow, with every ending in force.
std::uint64_t CountLeaves(const Game& game, int depth);

}  // namespace awari
