// Iterative deepening over the moves at the root. Further threads search the same moves and help
// only through the transposition table.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "engine/search/alpha_beta.h"

namespace awari {

struct Guess {
  Move move;
  int centistones = 0;
};

struct Guesses {
  std::vector<Guess> moves;  // best first
  int depth = 0;
  std::uint64_t nodes = 0;
};

struct DeepeningOptions {
  Budget budget;  // its nodes are those of the calling thread
  int depth = kMaxDepth;
  int threads = 1;
  // Otherwise the moves after the first are only shown to be no better, and keep no useful score.
  bool score_every_move = false;
  // Of moves that tie, the one given first wins. Otherwise the best of the depth before does.
  bool ties_to_given_order = false;
  std::function<void(const Guesses&)> on_depth;
};

// Scores some of the root's moves, at least one. The first ply is searched whatever the limits.
Guesses Deepen(const SearchContext& context, const std::vector<Guess>& moves,
               const DeepeningOptions& options);

// The pits of a move at the root and of the replies that the search expects, `plies` at most.
std::vector<int> ExpectedLine(const SearchContext& context, const Move& first, int plies);

}  // namespace awari
