#include "engine/proof/bound_prover.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace awari {
namespace {

// In nodes.
constexpr std::uint64_t kFirstTurn = 1 << 11;
constexpr std::uint64_t kLongestGuess = 1 << 23;

// A guess gets one part of a turn in so many, and so does a value while its result is open.
constexpr std::uint64_t kPartsForGuess = 8;
constexpr std::uint64_t kPartsForLesserTargets = 4;

// How far short of the guess a wide bound is.
constexpr int kWideMargin = 5;

int PitOf(const RankedMove& ranked) { return ranked.move.pit; }

// Stones are mostly all captured in the end, so a value mostly has their parity.
int LikeliestValue(int centistones, int stones) {
  const int parity = stones % 2;
  const double pairs = (static_cast<double>(centistones) / kCentistones - parity) / 2;
  return 2 * static_cast<int>(std::lround(pairs)) + parity;
}

}  // namespace

BoundProver::BoundProver(ClaimProver& prover, const Situation& situation, Ranking& ranking,
                         BoundProverOptions options)
    : prover_(prover),
      situation_(situation),
      ranking_(ranking),
      options_(std::move(options)),
      oware_(prover.Scope().rules == Rules::kOware) {
  for (const bool by_root_player : {true, false}) {
    of_position_.push_back({std::nullopt, by_root_player});
    for (const RankedMove& ranked : ranking.moves)
      of_moves_.push_back({ranked.move, by_root_player});
  }
  Reconcile();
}

void BoundProver::ProvePosition(Budget& budget) {
  for (std::uint64_t nodes = kFirstTurn; !ranking_.bounds.Exact() && !budget.Spent(); nodes *= 2) {
    Guide(of_position_, budget, nodes, false);
    if (!Round(of_position_, budget, nodes)) break;
  }
}

void BoundProver::ProveClaim(int claim, Budget& budget) {
  const bool kept = ranking_.bounds.lower >= claim && ranking_.progress;
  if (!kept && claim <= ranking_.bounds.upper) Turn(of_position_.front(), claim, budget, kAnyNodes);
}

void BoundProver::ProveMoves(Budget& budget) {
  const auto exact = [](const RankedMove& ranked) { return ranked.bounds.Exact(); };
  for (std::uint64_t nodes = kFirstTurn;
       !std::ranges::all_of(ranking_.moves, exact) && !budget.Spent(); nodes *= 2) {
    Guide(of_moves_, budget, nodes * ranking_.moves.size(), true);
    if (!Round(of_moves_, budget, nodes)) return;
  }
}

void BoundProver::Guide(std::vector<Goal>& goals, Budget& budget, std::uint64_t nodes,
                        bool every_move) {
  const Budget share =
      budget.Share(1.0 / kPartsForGuess).AtMost(std::min(nodes / kPartsForGuess, kLongestGuess));
  const std::vector<Guess> guesses = options_.guess(share, every_move);
  budget.Spend(share.nodes);
  for (Goal& goal : goals) {
    const auto guess = std::ranges::find_if(
        guesses, [&](const Guess& each) { return !goal.move || each.move.pit == goal.move->pit; });
    const int value = LikeliestValue(guess->centistones, situation_.board.Stones());
    goal.guess = goal.by_root_player ? value : -value;
  }
}

// Gives each goal its turns, for as long as they decide something. False if none has a target left.
bool BoundProver::Round(std::vector<Goal>& goals, Budget& budget, std::uint64_t nodes) {
  const auto has_result_target = [&](const Goal& goal) { return ResultTarget(goal).has_value(); };
  for (Goal& goal : goals) {
    for (auto target = ResultTarget(goal); target && Turn(goal, *target, budget, nodes);) {
      target = ResultTarget(goal);
    }
  }
  if (std::ranges::any_of(goals, has_result_target)) nodes /= kPartsForLesserTargets;
  for (Goal& goal : goals) {
    for (auto target = ValueTarget(goal); target && Turn(goal, *target, budget, nodes);) {
      target = ValueTarget(goal);
    }
  }
  return std::ranges::any_of(goals,
                             [&](const Goal& goal) { return ValueTarget(goal).has_value(); });
}

// The best of what was claimed earlier, a win and a draw that is expected and not proved yet.
std::optional<int> BoundProver::ResultTarget(const Goal& goal) const {
  const auto open = [&](int target) { return Proved(goal) < target && target <= Most(goal); };
  if (!goal.move && goal.by_root_player && situation_.claim && open(*situation_.claim)) {
    return situation_.claim;
  }
  if (!situation_.lead) return std::nullopt;
  const int drawing = goal.by_root_player ? -*situation_.lead : *situation_.lead;
  for (const int target : {drawing + 1, drawing}) {
    if (open(target) && target <= goal.guess) return target;
  }
  return std::nullopt;
}

std::optional<int> BoundProver::ValueTarget(const Goal& goal) const {
  const int proved = Proved(goal);
  const int most = Most(goal);
  if (proved >= most) return std::nullopt;
  // The bounds of oware are far from the guess, by an amount that nothing foretells.
  if (oware_) return std::midpoint(std::clamp(goal.guess, proved + 1, most), proved);

  const int stones = situation_.board.Stones();
  const int least_likely = proved + ((proved + stones) & 1);
  const int most_likely = most - ((most + stones) & 1);
  const int aim = std::clamp(goal.guess, least_likely, most_likely);
  if (aim <= proved) return std::nullopt;  // it is the other player's to prove that
  return options_.wide_first && aim - proved > 2 * kWideMargin ? aim - kWideMargin : aim;
}

// Returns whether the claim was decided.
bool BoundProver::Turn(Goal& goal, int target, Budget& budget, std::uint64_t nodes) {
  if (budget.Spent()) return false;
  const Claim at_root{{situation_.board}, goal.by_root_player, target};
  const Decision decision =
      prover_.Decide(goal.move ? at_root.After(*goal.move) : at_root, budget, nodes);
  if (decision.outcome == Decision::Outcome::kProved) {
    Credit(goal.move, goal.by_root_player, target, decision);
  } else if (decision.outcome == Decision::Outcome::kRefuted) {
    Credit(goal.move, !goal.by_root_player, 1 - target, decision);
  } else if (decision.outcome == Decision::Outcome::kUnprovable) {
    goal.hope = target - 1;
  }
  return decision.outcome != Decision::Outcome::kOpen;
}

void BoundProver::Credit(const std::optional<Move>& move, bool by_root_player, int target,
                         const Decision& proof) {
  if (!move && !by_root_player) ways_[1] = {target, proof.plies};
  if (by_root_player) {
    // A target that all the stones on the board cannot miss needs no move.
    const int pit = move ? move->pit : proof.pit.value_or(PitOf(ranking_.moves.front()));
    const auto ranked = std::ranges::find(ranking_.moves, pit, PitOf);
    ranked->bounds.lower =
        std::max<std::int8_t>(ranked->bounds.lower, static_cast<std::int8_t>(target));
    if (target > ranking_.bounds.lower || (target == ranking_.bounds.lower && !ranking_.progress)) {
      ways_[0] = {target, ranked->move.captured > 0 ? 1 : proof.plies + (move ? 1 : 0)};
      ranking_.bounds.lower = static_cast<std::int8_t>(target);
      ranking_.progress = true;
      ranking_.arbitrary_way = ranked->move.captured == 0;
      std::rotate(ranking_.moves.begin(), ranked, std::next(ranked));
    }
  } else {
    BoundsOf(move).upper = std::min(BoundsOf(move).upper, static_cast<std::int8_t>(-target));
  }
  Reconcile();
}

// No move is worth more than the position, and some move is worth as much.
void BoundProver::Reconcile() {
  Bounds& position = ranking_.bounds;
  int best_upper = -kMaxStones;
  for (const RankedMove& ranked : ranking_.moves)
    best_upper = std::max<int>(best_upper, ranked.bounds.upper);
  position = WithLimits(position, position.lower, std::min<int>(position.upper, best_upper));
  const auto possible = [&](const RankedMove& ranked) {
    return ranked.bounds.upper >= position.lower;
  };
  const bool only_one = std::ranges::count_if(ranking_.moves, possible) == 1;
  for (RankedMove& ranked : ranking_.moves) {
    const int lower = only_one && possible(ranked) ? position.lower : ranked.bounds.lower;
    ranked.bounds = WithLimits(ranked.bounds, lower, std::min(ranked.bounds.upper, position.upper));
  }
  const auto& way = ways_[position.lower > 0 ? 0 : 1];
  if (position.Exact() && position.lower != 0 && !ranking_.distance && way &&
      way->first == std::abs(position.lower)) {
    ranking_.distance = {way->second, way->second == 1};
  }
}

Bounds& BoundProver::BoundsOf(const std::optional<Move>& move) const {
  return move ? std::ranges::find(ranking_.moves, move->pit, PitOf)->bounds : ranking_.bounds;
}

int BoundProver::Proved(const Goal& goal) const {
  const Bounds bounds = BoundsOf(goal.move);
  return goal.by_root_player ? bounds.lower : -bounds.upper;
}

int BoundProver::Most(const Goal& goal) const {
  const Bounds bounds = BoundsOf(goal.move);
  return std::min<int>(goal.hope, goal.by_root_player ? bounds.upper : -bounds.lower);
}

}  // namespace awari
