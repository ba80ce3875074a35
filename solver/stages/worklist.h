// Finishes a table once a sweep has changed little: the boards that lead to a changed one are
// evaluated again, and so on until nothing changes.
#pragma once

#include <vector>

#include "solver/stages/change_log.h"
#include "solver/stages/recurrence.h"

namespace awari {

// The work that follows from some changes. Between its steps, the caller fetches or stores the
// cells that the step before has listed, so that their cache misses overlap. For one thread.
class alignas(kLanes) Reevaluation {
 public:
  Reevaluation(const Geometry& geometry, int stones) : geometry_(geometry), stones_(stones) {}

  void Clear();
  // Adds to Parents() the boards with a quiet move to the changed one. A sweep has already followed
  // its own changes along own-row moves, and into the pairs that it came to later.
  void ListParents(const Change& change, bool from_sweep);
  // Requires `before` of Parents(). Keeps those that the change can affect, and lists Moves().
  void ListMoves();
  // Requires `before` of Moves(). Keeps the parents that may change, with the best of their quiet
  // moves in `after`.
  void Evaluate();
  // Requires that Parents() have been settled. Keeps those that did change.
  void KeepChanges();

  std::vector<Change>& Parents() { return parents_; }
  std::vector<Change>& Moves() { return moves_; }

 private:
  struct Detail {
    Board board;
    Cell at_stake;  // the move that changed was, or now is, worth this much
    std::uint8_t moves;
  };

  // Calls keep(parent, detail) for each, in order.
  template <class Keep>
  void KeepParents(const Keep& keep);
  std::uint32_t PlaceOf(Half half) const { return geometry_.Order(half.Stones()).PlaceOf(half); }

  const Geometry& geometry_;
  int stones_;
  std::vector<Change> parents_;
  std::vector<Detail> details_;  // one for each parent
  std::vector<Change> moves_;
};

}  // namespace awari
