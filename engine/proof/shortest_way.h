// The root probe's search for the shortest way, with proofs in place of the tables.
//
// A proof holds some way to its value, and the next position's proof may hold another that leads
// back. Only the shortest way depends on the position alone.
#pragma once

#include "engine/proof/claim_prover.h"

namespace awari {

// For an exact ranking of the prover's position: puts first the move that the root probe would, and
// sets the distance, as far as the budget allows. Takes its nodes from the budget.
void FindShortestWay(ClaimProver& prover, Ranking& ranking, Budget& budget);

}  // namespace awari
