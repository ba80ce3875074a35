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
  // The first move of `proved` is the one that collects its lower bound. Keeps the references.
  MoveSelector(const Tablebase& tables, const Situation& situation, const Ranking& proved);

  // Whether the position's own table is there, and the others that the root probe wanted.
  bool InTables() const { return has_own_table_ && !proved_.missing; }

  // Whether proofs by search could change the move: a smaller table is missing, or a draw that is
  // proved beyond the tables would bar every move that might win.
  bool NeedsProofs() const;

  // Every move with the tables' estimate or else the evaluation's, in the order to prefer them.
  std::vector<Guess> FirstGuesses() const;
  // The same, but where the root probe was to find the best move, one that makes progress on an
  // estimate of oware leads its equals.
  std::vector<Guess> FirstGuesses(const RootOptions& probe) const;

  // The moves that the proofs allow, whatever a search might say of the others. At least one.
  PitSet Allowed() const;

  // `guesses` are best first, and include a move that is allowed.
  Analysis Conclude(const Guesses& guesses) const;

 private:
  std::optional<int> Lead() const { return situation_.LeadUnder(tables_.GetRules()); }
  std::optional<int> WorthKeeping(int lower) const {
    return situation_.WorthKeeping(tables_.GetRules(), lower);
  }
  Bounds BoundsOf(const Move& move) const;
  bool LookedUp(const Move& move) const { return proved_.promises[move.pit].has_value(); }
  bool Secures(const Move& move, int target) const;
  void PreferProgress(std::vector<Guess>& guesses, const Budget& budget) const;

  const Tablebase& tables_;
  const Situation& situation_;
  const Ranking& proved_;
  bool has_own_table_;
};

}  // namespace awari
