// How proofs and guesses come together in the choice of a move.
//
// A proved lower bound is collected, unless the guesses promise more. Under oware, where the bounds
// seldom meet, a proved win is kept whatever they promise. Everything else goes by the guesses.
#pragma once

#include <optional>
#include <vector>

#include "engine/deepening.h"
#include "engine/engine.h"

namespace awari {

class Choice {
 public:
  // Runs the root probe. Keeps the references.
  Choice(const Tablebase& tables, const Situation& situation, const RootOptions& options);

  // What is proved. Whoever narrows it keeps its first move the one that collects the lower bound.
  Ranking& Proved() { return proved_; }
  bool InTables() const { return in_tables_; }

  // Every move with the tables' estimate or else the evaluation's, in the order to prefer them.
  std::vector<Guess> FirstGuesses() const;

  // Whether a proof forbids the move, whatever a search might say of it.
  bool Forbids(const Move& move) const;

  // `guesses` are best first, and include a move that is not forbidden.
  Analysis Conclude(const Guesses& guesses) const;

 private:
  // Unknown stores count as level.
  int Lead() const { return situation_.lead.value_or(0); }
  Bounds BoundsOf(const Move& move) const;
  bool Secures(const Move& move, int target) const;
  void PreferProgress(std::vector<Guess>& guesses) const;

  const Tablebase& tables_;
  const Situation& situation_;
  RootOptions options_;
  bool oware_;
  bool in_tables_;
  Ranking proved_;
};

}  // namespace awari
