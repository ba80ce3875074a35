// What a proof is about.
#pragma once

#include "game/moves.h"
#include "probe/lookup/tablebase.h"
#include "probe/root/repetition.h"

namespace awari {

// That one player, the claimant, can force `target` stones more than the other from here on.
// Endless play is worth CircleValue to the claimant. An upper bound is the opponent's claim.
struct Claim {
  SearchNode node;
  bool by_root_player = true;
  int target = 0;

  constexpr bool ClaimantMoves() const { return node.root_player == by_root_player; }
  constexpr Claim After(const Move& move) const {
    return {node.After(move), by_root_player,
            target + (ClaimantMoves() ? -move.captured : move.captured)};
  }
  // Under awari and zodi exactly one of the two holds. Under oware both may fail.
  constexpr Claim Opposite() const { return {node, !by_root_player, 1 - target}; }
};

// The position that the claims of a search start from, and where their lines end.
struct ProofScope {
  // Keeps the reference to the tables.
  ProofScope(const Tablebase& tablebase, const Board& board, History history)
      : tables(tablebase),
        rules(tablebase.GetRules()),
        root(board),
        repetitions(board, history),
        usable(tablebase.Present(board.Stones() - 1)) {}

  // Whether the history can still be met from this board.
  bool HasHistory(const Board& board) const {
    return !repetitions.Nodes().empty() && board.Stones() == repetitions.Stones();
  }

  const Tablebase& tables;
  Rules rules;
  Board root;
  RepetitionSet repetitions;
  TableSet usable;  // the tables of fewer stones than the root, which no history touches
};

}  // namespace awari
