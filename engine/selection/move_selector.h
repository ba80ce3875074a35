// How proofs and guesses come together in the choice of a move.
//
// The proofs decide which moves may be played: none that the bounds rule out, and where a value, a
// win or a draw is proved, only those that keep it. The guesses choose among the rest.
#pragma once

#include <optional>
#include <vector>

#include "engine/search/deepening.h"
#include "engine/situation.h"

namespace awari {

class MoveSelector {
 public:
  // Runs the root probe, with the situation's results and claim as what is vital. Keeps the
  // references.
  MoveSelector(const Tablebase& tables, const Situation& situation, const RootOptions& options);

  // What is proved. Whoever narrows it keeps its first move the one that collects the lower bound.
  Ranking& Proved() { return proved_; }
  // Whether the position's own table is there, and the others that the root probe wanted.
  bool InTables() const { return has_own_table_ && !proved_.missing; }

  // Whether proofs by search could change the move: a smaller table is missing, or a draw that is
  // proved beyond the tables would bar every move that might win.
  bool NeedsProofs() const;

  // Every move with the tables' estimate or else the evaluation's, in the order to prefer them.
  std::vector<Guess> FirstGuesses() const;

  // The moves that the proofs allow, whatever a search might say of the others. At least one.
  PitSet Allowed() const;

  // `guesses` are best first, and include a move that is allowed.
  Analysis Conclude(const Guesses& guesses) const;

 private:
  std::optional<int> Lead() const;
  std::optional<int> WorthKeeping(int lower) const;
  Bounds BoundsOf(const Move& move) const;
  bool LookedUp(const Move& move) const { return proved_.promises[move.pit].has_value(); }
  bool Secures(const Move& move, int target) const;
  void PreferProgress(std::vector<Guess>& guesses) const;

  const Tablebase& tables_;
  const Situation& situation_;
  RootOptions options_;
  bool oware_;
  bool has_own_table_;
  Ranking proved_;
};

}  // namespace awari
