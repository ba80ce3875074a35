// The proof numbers of a question that has not been searched: guesses at the effort of each answer.
#pragma once

#include "engine/proof/proof_table.h"

#include "awari/board.h"
#include "awari/rules.h"

namespace awari {

// Of "does the mover get at least `need`?", where the value is expected to be `handicap` stones
// less than the evaluation says. `past_tables` is how many stones must still be captured for a
// table to answer. An empty row to move gets its answer.
Standing GuessEffort(Rules rules, const Board& board, int need, int handicap, int past_tables);

}  // namespace awari
