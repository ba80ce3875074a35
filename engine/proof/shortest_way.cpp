#include "engine/proof/shortest_way.h"

#include <algorithm>

#include "probe/root/forcing.h"

namespace awari {
namespace {

std::optional<ForcingSearch::FirstMove> WayOf(ClaimProver& prover, bool root_player, int target,
                                              Budget& budget) {
  const ProofScope& scope = prover.Scope();
  const auto oracle = [&](const SearchNode& node, int least) -> std::optional<bool> {
    const Claim claim{node, root_player, least};
    // The root's own table is there if the gap is below it.
    if (!scope.HasHistory(node.board) && scope.tables.Has(node.board.Stones())) {
      const std::optional<int> value = claim.ClaimantMoves() ? scope.tables.ProbeLower(node.board)
                                                             : scope.tables.ProbeUpper(node.board);
      if (value) return (claim.ClaimantMoves() ? *value : -*value) >= least;
    }
    const Decision::Outcome outcome = prover.Decide(claim, budget).outcome;
    if (outcome == Decision::Outcome::kOpen) return std::nullopt;
    return outcome == Decision::Outcome::kProved;
  };
  Budget boards = ForcingSearch::InBoards(budget);
  const auto attacker =
      root_player ? ForcingSearch::Attacker::kRootPlayer : ForcingSearch::Attacker::kOpponent;
  return ForcingSearch(scope.tables, scope.repetitions, boards, attacker, oracle)
      .FromRoot(scope.root, target);
}

void PutFirst(int pit, Ranking& ranking) {
  const auto ranked =
      std::ranges::find(ranking.moves, pit, [](const RankedMove& each) { return each.move.pit; });
  ranked->bounds = ranking.bounds;
  std::rotate(ranking.moves.begin(), ranked, std::next(ranked));
  ranking.progress = true;
  ranking.arbitrary_way = false;
}

}  // namespace

void FindShortestWay(ClaimProver& prover, Ranking& ranking, Budget& budget) {
  const int value = ranking.bounds.lower;
  const bool presses = value > CircleValue(prover.Scope().rules, prover.Scope().root.Stones());
  const bool measured = ranking.distance && ranking.distance->shortest;
  if (presses && (!ranking.progress || ranking.arbitrary_way || (value > 0 && !measured))) {
    if (const auto way = WayOf(prover, true, value, budget)) {
      PutFirst(*way->pit, ranking);
      if (value > 0) ranking.distance = {way->plies};
    }
  }
  if (value >= 0 || measured) return;
  if (const auto way = WayOf(prover, false, -value, budget)) {
    if (!presses && way->pit) PutFirst(*way->pit, ranking);
    ranking.distance = {way->plies};
  }
}

}  // namespace awari
