// What the solver computes.
//
// Split a board of n stones into the mover's half H, of k stones, and the opponent's half O. A move
// leaves H' behind, carries c stones over, and turns O into O + spread(c) whatever else H holds.
// The boards with one k are a split, and a matrix holds their worths: what each is worth to the
// opponent, who has just moved. Then
//
//     Value_k[H][O] = max(Exit_k[H][O], Worth_(n-k+c)[O + spread(c)][H'] for each quiet move of H)
//     Worth_k[H][O] = -Value_k[H][O]
//
// where Exit is the best capture, or the end of the game. The oware bounds are the same, except
// that a plane's values come from the worths of its OpponentsPlane.
//
// Every value starts at what endless play is worth, and applying the recurrence only ever proves it
// to be further from there. So any order of work, from any state between the start and the answer,
// ends at the same table. It also means that most exits need not be kept: a value that is above the
// start never falls, so an exit up there can be the value to begin with. The others, which can stop
// a fall, are kept as floors.
#pragma once

#include <algorithm>

#include "db/table.h"
#include "solver/cells.h"
#include "solver/geometry/geometry.h"

namespace awari {

// One plane of the boards of one table whose mover has `mover` stones.
struct Split {
  Plane plane;
  int mover;
  int opponent;

  std::size_t Rows() const { return HalfCount(mover); }
  // Where the quiet moves that cross in that way lead.
  Split After(Crossing crossing) const {
    return {OpponentsPlane(plane), opponent + crossing.stones, mover - crossing.stones};
  }
  // What endless play is worth to the mover.
  Cell Start() const {
    const int stones = mover + opponent;
    return CellOf(plane == Plane::kValue ? 0 : plane == Plane::kLower ? -stones : stones);
  }
  bool operator==(const Split&) const = default;
};

// The recurrence for one board, which Kernels::settle applies to a block. `floor` may be kNoMove.
constexpr Cell SettledWorth(Cell worth, Cell best_quiet_move, Cell floor, Cell start) {
  const Cell risen = Negated(worth) > start ? Negated(worth) : kNoMove;
  return Negated(std::max({best_quiet_move, floor, risen}));
}

}  // namespace awari
