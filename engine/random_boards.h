// Seeded boards and moves for fitting, measuring and testing the engine.
#pragma once

#include <random>

#include "game/moves.h"
#include "indexer/index.h"

namespace awari {

// The engine is the same on every platform, though the standard's distributions are not.
using Random = std::mt19937_64;

// Any board of that many stones on which the mover has a legal move.
inline Board RandomBoard(Rules rules, int stones, Random& random) {
  for (;;) {
    const Board board = BoardAt(stones, random() % BoardCount(stones));
    if (!LegalMoves(rules, board).empty()) return board;
  }
}

inline Move RandomMove(const MoveList& moves, Random& random) {
  return moves[static_cast<int>(random() % moves.size())];
}

}  // namespace awari
