#include "engine/engine.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "awari/error.h"
#include "engine/choice.h"
#include "engine/deepening.h"
#include "engine/narrowing.h"
#include "engine/transposition.h"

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
  return {.deadline = limits.probe_deadline.value_or(limits.deadline.FirstPart(shares ? 2 : 1)),
          .overtime = limits.overtime,
          .pits = limits.pits};
}

SearchContext ContextOf(const Tablebase& tables, const Situation& situation,
                        TranspositionTable& hash) {
  return {tables, FittedWeights(), hash, situation.board, {situation.board, situation.history}};
}

DeepeningOptions DeepeningWithin(const SearchLimits& limits, int most_depth) {
  return {.deadline = limits.deadline,
          .depth = std::min(limits.depth.value_or(most_depth), most_depth),
          .nodes = limits.nodes.value_or(UINT64_MAX)};
}

// Narrows the choice's bounds with a part of the limits. Returns the nodes, which it takes from
// those of the search.
std::uint64_t Prove(const Tablebase& tables, const Situation& situation, const SearchLimits& limits,
                    Choice& choice, DeepeningOptions& search) {
  const std::uint64_t allowed = limits.nodes              ? *limits.nodes / kPartsForProofs
                                : limits.deadline.Timed() ? UINT64_MAX
                                                          : kNodesForUntimedProofs;
  const std::uint64_t nodes = NarrowBounds(
      tables, situation.board, situation.history,
      {limits.deadline.FirstPart(kPartsForProofs), search.depth, allowed}, choice.Proved());
  search.nodes -= std::min(search.nodes, nodes);
  return nodes;
}

Analysis Conclude(const SearchContext& context, const Choice& choice, const Guesses& guesses) {
  Analysis analysis = choice.Conclude(guesses);
  analysis.line = ExpectedLine(context, analysis.moves.front().move, guesses.depth);
  return analysis;
}

Analysis Search(const SearchContext& context, const Choice& choice, const std::vector<Guess>& moves,
                DeepeningOptions options, const SearchLimits& limits) {
  options.ties_to_given_order = choice.InTables();
  if (limits.on_depth) {
    options.on_depth = [&](const Guesses& guesses) {
      limits.on_depth(Conclude(context, choice, guesses));
    };
  }
  return Conclude(context, choice, Deepen(context, moves, options));
}

Analysis ChooseWithHandicap(Rules rules, const Situation& situation, const SearchLimits& limits,
                            Handicap handicap, std::uint64_t seed) {
  const Tablebase none({.rules = rules});
  const Choice choice(none, situation, {.pits = limits.pits});
  const std::vector<Guess> moves = choice.FirstGuesses();
  if (moves.empty()) return choice.Conclude({});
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
  Analysis analysis = Conclude(context, choice, guesses);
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
  Choice choice(tables_, situation, ProbeWithin(limits, tables_, situation.board));
  Ranking& proved = choice.Proved();
  DeepeningOptions options =
      DeepeningWithin(limits, choice.InTables() ? kAnswerDepthInTables : kMaxDepth);
  options.threads = options_.threads;
  options.score_every_move = true;

  // A history can put an ending in a player's way that is better than all the tables promise.
  const bool open = !choice.InTables() || (!proved.bounds.Exact() && !situation.history.empty());
  const std::uint64_t proof_nodes = open ? Prove(tables_, situation, limits, choice, options) : 0;
  const auto exact = [](const RankedMove& ranked) { return ranked.bounds.Exact(); };
  const bool settled = choice.InTables()
                           ? proved.bounds.Exact()
                           : proved.progress && std::ranges::all_of(proved.moves, exact);
  Analysis analysis = settled || proved.moves.empty()
                          ? choice.Conclude({choice.FirstGuesses()})
                          : Search(ContextOf(tables_, situation, Hash()), choice,
                                   choice.FirstGuesses(), options, limits);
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
  Choice choice(tables_, situation, probe);
  DeepeningOptions options = DeepeningWithin(limits, kMaxDepth);
  options.threads = options_.threads;
  if (choice.NeedsProofs()) Prove(tables_, situation, limits, choice, options);
  std::vector<Guess> moves = choice.FirstGuesses();
  std::erase_if(
      moves, [allowed = choice.Allowed()](const Guess& guess) { return !allowed[guess.move.pit]; });
  if (moves.size() <= 1) return choice.Conclude({moves});
  return Search(ContextOf(tables_, situation, Hash()), choice, moves, options, limits);
}

Analysis LookUp(const Tablebase& tables, const Situation& situation, const RootOptions& options) {
  const Choice choice(tables, situation, options);
  return choice.Conclude({choice.FirstGuesses()});
}

}  // namespace awari
