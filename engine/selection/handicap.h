// The lower levels of play.
#pragma once

#include <cstdint>

#include "engine/limits.h"
#include "engine/situation.h"

namespace awari {

inline constexpr int kWeakestLevel = 1;    // a child can beat it
inline constexpr int kStrongestLevel = 5;  // the only one that uses the tables

// For a level below the strongest. The seed decides its mistakes.
Analysis ChooseWithHandicap(Rules rules, const Situation& situation, const SearchLimits& limits,
                            int level, std::uint64_t seed);

}  // namespace awari
