// The equation that every table satisfies, in the plain rules of game/: a board is worth its best
// move, and a move what it captures less what the next board is worth to the opponent.
#pragma once

#include <algorithm>
#include <limits>

#include "db/table.h"
#include "game/moves.h"

namespace awari {

// `number(plane, board)` reads the tables.
template <class Number>
int MoveWorth(Plane plane, const Move& move, const Number& number) {
  return move.captured - number(OpponentsPlane(plane), move.next);
}

template <class Number>
int BoardWorth(Plane plane, const Board& board, const MoveList& moves, const Number& number) {
  if (moves.empty()) return ValueWithoutMoves(board);
  int best = std::numeric_limits<int>::min();
  for (const Move& move : moves) best = std::max(best, MoveWorth(plane, move, number));
  return best;
}

}  // namespace awari
