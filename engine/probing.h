// The engine's first step: the root probe, with what the situation makes worth its time.
#pragma once

#include "engine/situation.h"

namespace awari {

// The situation's results and claim take the place of `options.vital`. Thread-safe.
Ranking ProbeSituation(const Tablebase& tables, const Situation& situation, RootOptions options);

}  // namespace awari
