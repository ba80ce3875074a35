#include "engine/engine.h"

#include <algorithm>
#include <string>
#include <utility>

#include "awari/error.h"
#include "engine/probing.h"
#include "engine/proof/affordability.h"
#include "engine/proof/bound_prover.h"
#include "engine/proof/shortest_way.h"
#include "engine/search/deepening.h"
#include "engine/selection/move_selector.h"

namespace awari {
namespace {

// An answer from the tables should come at once, so its searches for repetitions are short ones.
constexpr int kAnswerDepthInTables = 8;
constexpr std::uint64_t kProofNodesInTables = 1 << 16;

// For the estimates, where they are not what was asked for.
constexpr std::uint64_t kNodesForAsides = 1 << 14;
// Once an exact search without limits has its value, the shortest way may take eight times as much
// again, and the other moves a quarter as much; or these.
constexpr std::uint64_t kLeastNodesForExactWay = 1 << 25;
constexpr std::uint64_t kLeastNodesForExactMoves = 1 << 23;
// Fewer do not repay starting it.
constexpr std::uint64_t kLeastNodesOfAThread = 1 << 13;

// Under oware, or with a table missing, a search mostly follows the root probe and needs time too.
RootOptions ProbeWithin(const SearchLimits& limits, const Tablebase& tables, const Board& board) {
  const bool shares = tables.GetRules() == Rules::kOware || tables.CoveredStones() < board.Stones();
  return {
      .budget = {limits.probe_deadline.value_or(limits.budget.deadline.Share(shares ? 0.5 : 1))},
      .overtime = limits.overtime,
      .pits = limits.pits};
}

}  // namespace

// The steps of one call after the root probe, and the budget that is left to them.
class Engine::Task {
 public:
  Task(Engine& engine, const Situation& situation, const SearchLimits& limits,
       const RootOptions& probe)
      : engine_(engine),
        situation_(situation),
        limits_(limits),
        probe_(probe),
        budget_(limits.budget),
        ranking_(ProbeSituation(engine.tables_, situation, probe)) {}

  Analysis Analyse() {
    const bool in_tables = Selector().InTables();
    // A history can put an ending in a player's way that is better than all the tables promise.
    if (!in_tables || (!ranking_.bounds.Exact() && !situation_.history.empty())) ProveForAnswer();
    const auto exact = [](const RankedMove& ranked) { return ranked.bounds.Exact(); };
    const bool settled = in_tables
                             ? ranking_.bounds.Exact()
                             : ranking_.progress && std::ranges::all_of(ranking_.moves, exact);
    const std::vector<Guess> moves = Selector().FirstGuesses(probe_);
    if (settled || moves.empty()) return Select({moves});
    const bool unlimited = budget_.Endless() && !limits_.depth && !in_tables;
    if (AimIsMet() || unlimited) budget_ = budget_.AtMost(kNodesForAsides);
    // The proofs may have left it nothing, not even time.
    if (limits_.aim == Aim::kExact) budget_ = {.nodes = 8 * kNodesForAsides};
    return EstimateAndSelect(moves, in_tables ? kAnswerDepthInTables : kMaxDepth, true);
  }

  Analysis Choose() {
    ProveForPlay();
    std::vector<Guess> moves = Selector().FirstGuesses(probe_);
    std::erase_if(moves, [allowed = Selector().Allowed()](const Guess& guess) {
      return !allowed[guess.move.pit];
    });
    return moves.size() <= 1 ? Select({moves}) : EstimateAndSelect(moves, kMaxDepth, false);
  }

 private:
  MoveSelector Selector() const { return {engine_.tables_, situation_, ranking_}; }

  // For the aims that end with the first move.
  bool AimIsMet() const {
    if (!ranking_.progress) return false;
    return limits_.aim == Aim::kClaim ? ranking_.bounds.lower >= situation_.claim
                                      : limits_.aim == Aim::kValue && ranking_.bounds.Exact();
  }

  double Affordable() const {
    return ProofsAffordable(engine_.tables_, situation_.board, ForProofs(),
                            engine_.options_.threads);
  }

  // With nothing but a depth to end it, a proof gets about the nodes that such a depth takes.
  Budget ForProofs() const {
    constexpr int kDeepest = 14;
    if (!budget_.Endless()) return budget_;
    return budget_.AtMost(std::uint64_t{64} << std::max(limits_.DepthUpTo(kDeepest), 0));
  }

  // Empty where there is nothing to prove about, since claims are about all of a position's moves.
  std::optional<BoundProver> StartProofs(bool wide_first) {
    if (ranking_.moves.empty() || limits_.pits != kAllPits) return std::nullopt;
    prover_ = &engine_.ProverWithin(budget_.bytes);
    prover_->MoveTo(situation_.board, situation_.history, [this] {
      if (limits_.on_proof) limits_.on_proof(ranking_.bounds, prover_->Nodes());
    });
    BoundProverOptions options{.wide_first = wide_first};
    options.guess = [this](const Budget& budget, bool every_move) {
      return Estimate(Selector().FirstGuesses(), {.budget = budget, .score_every_move = every_move})
          .moves;
    };
    return BoundProver(*prover_, situation_, ranking_, options);
  }

  // Runs a step within `share`, and takes the nodes that it took from `from` too.
  template <typename Step>
  static void Within(Budget share, Budget& from, Step step) {
    const std::uint64_t nodes = share.nodes;
    step(share);
    from.Spend(nodes - share.nodes);
  }

  // Where a table below the position's own is missing, the value may be known and the move not.
  void ProveWay(BoundProver& bounds, Budget& budget) {
    if (!ranking_.bounds.Exact()) return;
    FindShortestWay(*prover_, ranking_, budget);
    bounds.ProveClaim(ranking_.bounds.lower, budget);
  }

  void ProveForAnswer() {
    std::optional<BoundProver> bounds = StartProofs(true);
    if (!bounds) return;
    if (limits_.aim == Aim::kExact) return ProveExactly(*bounds);
    if (limits_.aim == Aim::kClaim) bounds->ProveClaim(situation_.claim.value(), budget_);
    if (AimIsMet()) return;
    Budget share = ForProofs().Share(ShareForProofs(Affordable()));
    if (Selector().InTables()) share = share.AtMost(kProofNodesInTables);
    Within(share, budget_, [&](Budget& proofs) {
      bounds->ProvePosition(proofs);
      if (AimIsMet()) return;
      Within(proofs.Share(0.75), proofs, [&](Budget& way) { ProveWay(*bounds, way); });
      bounds->ProveMoves(proofs);
    });
  }

  void ProveExactly(BoundProver& bounds) {
    bounds.ProvePosition(budget_);
    const std::uint64_t nodes = prover_->Nodes();
    Within(
        budget_.Endless() ? budget_.AtMost(std::max(kLeastNodesForExactWay, 8 * nodes)) : budget_,
        budget_, [&](Budget& way) { ProveWay(bounds, way); });
    Within(budget_.AtMost(std::max(kLeastNodesForExactMoves, nodes / 4)), budget_,
           [&](Budget& moves) { bounds.ProveMoves(moves); });
  }

  void ProveForPlay() {
    const bool in_reach = !engine_.tables_.Has(situation_.board.Stones()) &&
                          engine_.tables_.GetRules() != Rules::kOware && Affordable() > 4;
    if (ranking_.moves.size() < 2 || !(in_reach || Selector().NeedsProofs())) return;
    std::optional<BoundProver> bounds = StartProofs(false);
    if (!bounds) return;
    Within(ForProofs().Share(in_reach ? 0.5 : 1.0 / 3), budget_, [&](Budget& proofs) {
      if (in_reach) bounds->ProvePosition(proofs);
      if (Selector().NeedsProofs()) bounds->ProveMoves(proofs);
      // The caller may never give a history, which is what keeps any other way from circling.
      if (ranking_.bounds.Exact() && situation_.history.empty())
        FindShortestWay(*prover_, ranking_, proofs);
    });
  }

  const SearchContext& Context() {
    if (!context_) {
      context_.emplace(SearchContext{engine_.tables_,
                                     FittedWeights(),
                                     engine_.Hash(),
                                     situation_.board,
                                     {situation_.board, situation_.history}});
    }
    return *context_;
  }

  Guesses Estimate(const std::vector<Guess>& moves, DeepeningOptions options) {
    options.threads = static_cast<int>(std::clamp<std::uint64_t>(
        options.budget.nodes / kLeastNodesOfAThread, 1, engine_.options_.threads));
    return Deepen(Context(), moves, options);
  }

  Analysis EstimateAndSelect(const std::vector<Guess>& moves, int most_depth, bool every_move) {
    DeepeningOptions options{.budget = budget_,
                             .depth = limits_.DepthUpTo(most_depth),
                             .score_every_move = every_move,
                             .ties_to_given_order = Selector().InTables()};
    if (limits_.on_depth) {
      options.on_depth = [&](const Guesses& guesses) { limits_.on_depth(Select(guesses)); };
    }
    return Select(Estimate(moves, options));
  }

  Analysis Select(const Guesses& guesses) {
    Analysis analysis = Selector().Conclude(guesses);
    if (guesses.depth > 0)
      analysis.line = ExpectedLine(Context(), analysis.moves.front().move, guesses.depth);
    if (prover_ != nullptr) analysis.nodes += prover_->Nodes();
    return analysis;
  }

  Engine& engine_;
  const Situation& situation_;
  const SearchLimits& limits_;
  const RootOptions& probe_;
  Budget budget_;
  Ranking ranking_;
  ClaimProver* prover_ = nullptr;
  std::optional<SearchContext> context_;
};

Engine::Engine(const Tablebase& tables, const EngineOptions& options)
    : tables_(tables), options_(options) {}

Engine::~Engine() = default;

void Engine::Prepare() {
  tables_.Preload();
  FollowTables();
  Hash().TakePages();
}

void Engine::Forget() {
  hash_.reset();
  prover_.reset();
}

// What was learnt rests on the tables, so it goes with any that has changed. To ask which tables
// are present is what has each held against its file.
void Engine::FollowTables() {
  if (hash_ || prover_) tables_.Present(kMaxStones);
  if (std::exchange(table_changes_, tables_.Changes()) != tables_.Changes()) Forget();
}

TranspositionTable& Engine::Hash() {
  if (!hash_) hash_ = std::make_unique<TranspositionTable>(options_.hash_bytes);
  return *hash_;
}

ClaimProver& Engine::ProverWithin(std::size_t bytes) {
  if (!prover_ || prover_->Bytes() != bytes) {
    prover_ = std::make_unique<ClaimProver>(tables_, options_.threads, bytes);
  }
  return *prover_;
}

Analysis Engine::Analyse(const Situation& situation, const SearchLimits& limits) {
  FollowTables();
  RootOptions probe = ProbeWithin(limits, tables_, situation.board);
  probe.budget.bytes = limits.budget.bytes;
  probe.measure_distance = limits.aim == Aim::kEveryMove || limits.aim == Aim::kExact;
  return Task(*this, situation, limits, probe).Analyse();
}

Analysis Engine::Choose(const Situation& situation, const SearchLimits& limits, int level) {
  if (level < kWeakestLevel || level > kStrongestLevel) {
    throw Error(ErrorCode::kBadInput, "there is no level " + std::to_string(level) +
                                          ". Choose one from " + std::to_string(kWeakestLevel) +
                                          " to " + std::to_string(kStrongestLevel) + ".");
  }
  if (level < kStrongestLevel) {
    return ChooseWithHandicap(tables_.GetRules(), situation, limits, level, options_.seed);
  }
  FollowTables();
  RootOptions probe = ProbeWithin(limits, tables_, situation.board);
  // From a proved draw, only a move that is proved to keep it may try for more.
  probe.prove_every_move = tables_.GetRules() == Rules::kOware && !situation.history.empty() &&
                           tables_.ProbeLower(situation.board) == -situation.lead.value_or(0);
  return Task(*this, situation, limits, probe).Choose();
}

Analysis LookUp(const Tablebase& tables, const Situation& situation, const RootOptions& options) {
  const Ranking ranking = ProbeSituation(tables, situation, options);
  const MoveSelector selector(tables, situation, ranking);
  return selector.Conclude({selector.FirstGuesses(options)});
}

}  // namespace awari
