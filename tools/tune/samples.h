// Boards with the value that the evaluation should give them.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/evaluation/evaluation.h"
#include "engine/random_boards.h"
#include "probe/lookup/tablebase.h"

namespace awari {

// Only of boards whose best move is quiet, since the search finds captures for itself.
struct Sample {
  Board board;
  float stones = 0;
};

// From short games that begin on random boards of the tables. The values are exact.
std::vector<Sample> SampleTables(const Tablebase& tables, int games, Random& random);

// From games that the search plays against itself with these weights until it reaches the tables.
// A board's value is its score, corrected by what the rest of the game showed.
std::vector<Sample> SampleSelfPlay(const Tablebase& tables, const Weights& weights, int games,
                                   std::uint64_t nodes_a_move, Random& random);

}  // namespace awari
