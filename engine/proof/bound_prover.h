// Chooses the claims to prove, and narrows a ranking's bounds by them.
//
// Nobody knows beforehand which claim is within reach, so those of one kind take turns, in rounds
// that double. The prover keeps its work from one turn to the next.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "engine/proof/claim_prover.h"
#include "engine/search/deepening.h"
#include "engine/situation.h"

namespace awari {

struct BoundProverOptions {
  // Estimates the best move, or every move. The guesses choose the claims, and prove nothing.
  std::function<std::vector<Guess>(const Budget&, bool every_move)> guess;
  // Proves wide bounds first, so that there is something to show if the value is out of reach.
  bool wide_first = true;
};

class BoundProver {
 public:
  // `ranking` is the root probe's, with every legal move, and the prover is at its position. A move
  // that raises the position's lower bound becomes the first. Keeps the references.
  BoundProver(ClaimProver& prover, const Situation& situation, Ranking& ranking,
              BoundProverOptions options);

  // Each goes on until there is nothing left to prove, and takes its nodes from the budget. Both
  // put a result before a value.
  void ProvePosition(Budget& budget);
  void ProveMoves(Budget& budget);
  // Only finds a move that gets so much, and makes progress.
  void ProveClaim(int claim, Budget& budget);

 private:
  // One player's side of a position or a move: the root's player proves the lower bound, and the
  // opponent the upper. The numbers are from that player's view.
  struct Goal {
    std::optional<Move> move;
    bool by_root_player = true;
    int guess = 0;
    int hope = kMaxStones;  // under oware, no more than this can be proved
  };

  void Guide(std::vector<Goal>& goals, Budget& budget, std::uint64_t nodes, bool every_move);
  std::optional<int> ResultTarget(const Goal& goal) const;
  std::optional<int> ValueTarget(const Goal& goal) const;
  bool Round(std::vector<Goal>& goals, Budget& budget, std::uint64_t nodes);
  bool Turn(Goal& goal, int target, Budget& budget, std::uint64_t nodes);
  void Credit(const std::optional<Move>& move, bool by_root_player, int target,
              const Decision& proof);
  void Reconcile();

  Bounds& BoundsOf(const std::optional<Move>& move) const;
  int Proved(const Goal& goal) const;
  int Most(const Goal& goal) const;

  ClaimProver& prover_;
  const Situation& situation_;
  Ranking& ranking_;
  BoundProverOptions options_;
  bool oware_;
  std::vector<Goal> of_position_;
  std::vector<Goal> of_moves_;
  // By player, the root's first: the best that it is proved to force, and that proof's plies.
  std::array<std::optional<std::pair<int, int>>, 2> ways_;
};

}  // namespace awari
