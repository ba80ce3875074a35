#include "engine/engine.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "awari/error.h"
#include "engine/proof/narrowing.h"
#include "engine/search/deepening.h"
#include "engine/search/transposition.h"
#include "engine/selection/move_selector.h"

namespace awari {
namespace {

// An answer from the tables should come at once, so its search for repetitions is a short one.
constexpr int kAnswerDepthInTables = 8;

// The proofs get one part of the time in this many. With no time set they stop at a node count.
constexpr int kPartsForProofs = 3;
constexpr std::uint64_t kNodesForUntimedProofs = std::uint64_t{1} << 20;

// A lower level sees only so far, has no tables, and misjudges each move by up to so much.
struct Handicap {
  int depth;
  int centistones;
};
constexpr std::array<Handicap, kStrongestLevel - kWeakestLevel> kHandicaps = {
    {{1, 1200}, {2, 350}, {4, 150}, {8, 40}}};
constexpr std::size_t kHandicapHashBytes = std::size_t{1} << 18;

// Under oware, or with a table missing, a search mostly follows the root probe and needs time too.
RootOptions ProbeWithin(const SearchLimits& limits, const Tablebase& tables, const Board& board) {
  const bool shares = tables.GetRules() == Rules::kOware || tables.CoveredStones() < board.Stones();
  return {
      .budget = {limits.probe_deadline.value_or(limits.budget.deadline.Share(shares ? 0.5 : 1))},
      .overtime = limits.overtime,
      .pits = limits.pits};
}

SearchContext ContextOf(const Tablebase& tables, const Situation& situation,
                        TranspositionTable& hash) {
  return {tables, FittedWeights(), hash, situation.board, {situation.board, situation.history}};
}

DeepeningOptions DeepeningWithin(const SearchLimits& limits, int most_depth) {
  return {.budget = limits.budget,
          .depth = std::min(limits.depth.value_or(most_depth), most_depth)};
}

// Narrows the choice's bounds with a part of the limits. Returns the nodes, which it takes from
// those of the search.
std::uint64_t Prove(const Tablebase& tables, const Situation& situation, const SearchLimits& limits,
                    MoveSelector& selector, DeepeningOptions& search) {
  const Budget share = limits.budget.Endless() ? limits.budget.AtMost(kNodesForUntimedProofs)
                                               : limits.budget.Share(1.0 / kPartsForProofs);
  const std::uint64_t nodes =
      NarrowBounds(tables, situation.board, situation.history,
                   {share.deadline, search.depth, share.nodes}, selector.Proved());
  search.budget.Spend(nodes);
  return nodes;
}

Analysis Conclude(const SearchContext& context, const MoveSelector& selector,
                  const Guesses& guesses) {
  Analysis analysis = selector.Conclude(guesses);
  analysis.line = ExpectedLine(context, analysis.moves.front().move, guesses.depth);
  return analysis;
}

Analysis Search(const SearchContext& context, const MoveSelector& selector,
                const std::vector<Guess>& moves, DeepeningOptions options,
                const SearchLimits& limits) {
  options.ties_to_given_order = selector.InTables();
  if (limits.on_depth) {
    options.on_depth = [&](const Guesses& guesses) {
      limits.on_depth(Conclude(context, selector, guesses));
    };
  }
  return Conclude(context, selector, Deepen(context, moves, options));
}

Analysis ChooseWithHandicap(Rules rules, const Situation& situation, const SearchLimits& limits,
                            Handicap handicap, std::uint64_t seed) {
  const Tablebase none({.rules = rules});
  const MoveSelector selector(none, situation, {.pits = limits.pits});
  const std::vector<Guess> moves = selector.FirstGuesses();
  if (moves.empty()) return selector.Conclude({});
  TranspositionTable hash(kHandicapHashBytes);
  const SearchContext context = ContextOf(none, situation, hash);
  DeepeningOptions options = DeepeningWithin(limits, handicap.depth);
  options.score_every_move = true;
  Guesses guesses = Deepen(context, moves, options);
  for (Guess& guess : guesses.moves) {
    const std::uint64_t luck = Scramble(HashOf(guess.move.next) + seed);
    guess.centistones +=
        static_cast<int>(luck % (2 * handicap.centistones + 1)) - handicap.centistones;
  }
  Analysis analysis = Conclude(context, selector, guesses);
  analysis.missing.reset();
  return analysis;
}

}  // namespace

Engine::Engine(const Tablebase& tables, const EngineOptions& options)
    : tables_(tables), options_(options) {}

Engine::~Engine() = default;

void Engine::Prepare() {
  tables_.Preload();
  Hash().TakePages();
}

void Engine::Forget() { hash_.reset(); }

TranspositionTable& Engine::Hash() {
  // Its scores rest on the tables, so they go with any that has changed. To ask which tables are
  // present is what has each held against its file.
  tables_.Present(kMaxStones);
  if (std::exchange(table_changes_, tables_.Changes()) != tables_.Changes()) Forget();
  if (!hash_) hash_ = std::make_unique<TranspositionTable>(options_.hash_bytes);
  return *hash_;
}

Analysis Engine::Analyse(const Situation& situation, const SearchLimits& limits) {
  MoveSelector selector(tables_, situation, ProbeWithin(limits, tables_, situation.board));
  Ranking& proved = selector.Proved();
  DeepeningOptions options =
      DeepeningWithin(limits, selector.InTables() ? kAnswerDepthInTables : kMaxDepth);
  options.threads = options_.threads;
  options.score_every_move = true;

  // A history can put an ending in a player's way that is better than all the tables promise.
  const bool open = !selector.InTables() || (!proved.bounds.Exact() && !situation.history.empty());
  const std::uint64_t proof_nodes = open ? Prove(tables_, situation, limits, selector, options) : 0;
  const auto exact = [](const RankedMove& ranked) { return ranked.bounds.Exact(); };
  const bool settled = selector.InTables()
                           ? proved.bounds.Exact()
                           : proved.progress && std::ranges::all_of(proved.moves, exact);
  Analysis analysis = settled || proved.moves.empty()
                          ? selector.Conclude({selector.FirstGuesses()})
                          : Search(ContextOf(tables_, situation, Hash()), selector,
                                   selector.FirstGuesses(), options, limits);
  analysis.nodes += proof_nodes;
  return analysis;
}

Analysis Engine::Choose(const Situation& situation, const SearchLimits& limits, int level) {
  if (level < kWeakestLevel || level > kStrongestLevel) {
    throw Error(ErrorCode::kBadInput, "there is no level " + std::to_string(level) +
                                          ". Choose one from " + std::to_string(kWeakestLevel) +
                                          " to " + std::to_string(kStrongestLevel) + ".");
  }
  if (level < kStrongestLevel) {
    return ChooseWithHandicap(tables_.GetRules(), situation, limits,
                              kHandicaps[level - kWeakestLevel], options_.seed);
  }
  RootOptions probe = ProbeWithin(limits, tables_, situation.board);
  // From a proved draw, only a move that is proved to keep it may try for more.
  probe.prove_every_move = tables_.GetRules() == Rules::kOware && !situation.history.empty() &&
                           tables_.ProbeLower(situation.board) == -situation.lead.value_or(0);
  MoveSelector selector(tables_, situation, probe);
  DeepeningOptions options = DeepeningWithin(limits, kMaxDepth);
  options.threads = options_.threads;
  if (selector.NeedsProofs()) Prove(tables_, situation, limits, selector, options);
  std::vector<Guess> moves = selector.FirstGuesses();
  std::erase_if(moves, [allowed = selector.Allowed()](const Guess& guess) {
    return !allowed[guess.move.pit];
  });
  if (moves.size() <= 1) return selector.Conclude({moves});
  return Search(ContextOf(tables_, situation, Hash()), selector, moves, options, limits);
}

Analysis LookUp(const Tablebase& tables, const Situation& situation, const RootOptions& options) {
  const MoveSelector selector(tables, situation, options);
  return selector.Conclude({selector.FirstGuesses()});
}

}  // namespace awari
