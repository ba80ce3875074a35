// Settles what rests on cycles, for all the open questions between two captures at once.
//
// The search takes a line that comes round to itself as a failure of the pressing player. That is
// true only if the earlier question fails too, which the search may never find out. So such a
// result stays open until it is worked out here, without any path.
//
// The pressing player's effort is spread backwards from the edge of what has been searched, the
// least first, as in Knuth's generalisation of Dijkstra's algorithm. Where it never arrives, the
// other player can keep the play inside for ever, and has won. Elsewhere the new numbers lead the
// search to the edge without a cycle.
#pragma once

#include "engine/proof/proof_graph.h"

namespace awari {

// Records new standings for `entry` and the open questions that quiet moves lead to, as many as fit
// `bytes`, and returns that of `entry`. Empty if the meter runs out first.
std::optional<Standing> ResolveCycles(ProofGraph& graph, const Question& entry, std::size_t bytes,
                                      BudgetMeter& meter);

// The standing of a question from outside the cycles that it may rest on, which must then be
// entered to be resolved.
inline Standing FromOutside(Standing standing) {
  constexpr float kLittle = 1;
  constexpr float kMuch = 1000;
  if (!standing.RestsOnCycle()) return standing;
  const bool holds = standing.prove == 0;
  standing.prove = holds ? kLittle : kMuch;
  standing.refute = holds ? kMuch : kLittle;
  return standing;
}

}  // namespace awari
