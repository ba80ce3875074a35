#include "engine/search/alpha_beta.h"

#include <algorithm>

#include "engine/search/move_order.h"

namespace awari {
namespace {

// Nearer the leaves than this, a block costs more than its exact value gains.
constexpr int kLeastDepthToDecode = 2;

// Nearer the leaves than this, a board is searched sooner than its entry comes from memory.
constexpr int kLeastDepthToRemember = 2;

// Near the leaves, a quiet move is skipped if its guess is this far short for each ply left.
constexpr int kFutileDepth = 4;
constexpr int kFutilityMargin = 80;

// The plies by which a quiet move that looks worse than those before it is first tried short.
int Reduction(int depth, int tried, int shortfall) {
  if (depth < 3) return 0;
  const int plies = (tried >= 2 ? 1 : 0) + (shortfall > 0 ? 1 : 0) +
                    (shortfall > 2 * kCentistones && depth >= 6 ? 1 : 0);
  return std::min(plies, depth - 2);
}

// Of equal estimates under oware, the better is that whose bounds leave more to gain than to lose.
int ScoreOfEntry(Bounds entry) {
  constexpr int kMostLean = kCentistones / 2 - 1;
  constexpr int kLeanAStone = 4;
  const int lean = kLeanAStone * (entry.lower + entry.upper - 2 * entry.estimate);
  return entry.estimate * kCentistones + std::clamp(lean, -kMostLean, kMostLean);
}

}  // namespace

AlphaBeta::AlphaBeta(const SearchContext& context)
    : context_(context),
      rules_(context.tables.GetRules()),
      root_in_tables_(context.present[context.root.Stones()]) {
  path_[0] = context.root;
}

std::optional<int> AlphaBeta::ScoreRootMove(const Move& move, int depth, int alpha, int beta) {
  const int score = ScoreMove(move, 0, depth, alpha, beta);
  return meter_.Spent() ? std::nullopt : std::optional(score);
}

int AlphaBeta::ScoreMove(const Move& move, int ply, int depth, int alpha, int beta) {
  const int gain = move.captured * kCentistones;
  return gain - Score(move.next, ply + 1, depth - 1, gain - beta, gain - alpha);
}

int AlphaBeta::Score(const Board& board, int ply, int depth, int alpha, int beta) {
  meter_.CountNode();
  if (meter_.Spent()) return 0;
  if (Repeats(board, ply)) return RepetitionValue(rules_, board) * kCentistones;
  path_[ply] = board;

  const int most = board.Stones() * kCentistones;
  if (most <= alpha) return most;
  if (-most >= beta) return -most;
  if (const std::optional<int> score = Probe(board, depth)) return *score;

  const MoveList moves = LegalMoves(rules_, board);
  if (moves.empty()) return ValueWithoutMoves(board) * kCentistones;
  return depth > 0 ? ScoreMoves(board, moves, ply, depth, alpha, beta)
                   : ScoreCaptures(board, moves, ply, alpha, beta);
}

int AlphaBeta::ScoreMoves(const Board& board, const MoveList& moves, int ply, int depth, int alpha,
                          int beta) {
  const bool scouting = beta - alpha == 1;
  const std::uint64_t hash = HashOf(board);
  const bool remembers = depth >= kLeastDepthToRemember;
  const auto memo = remembers ? context_.hash.Find(hash) : std::nullopt;
  if (memo && memo->depth >= depth && scouting) {
    if (memo->at_least >= beta) return memo->at_least;
    if (memo->at_most <= alpha) return memo->at_most;
  }

  const MoveOrder order(moves, memo ? memo->pit : kNoPit, [&](const Move& move) {
    if (depth > kLeastDepthToRemember) context_.hash.Prefetch(HashOf(move.next));
    return GuessMove(context_.weights, move);
  });
  // Inside the tables the evaluation knows less than the leaves do, and may not overrule them.
  const bool in_tables = root_in_tables_ && context_.present[board.Stones()];
  int best = -kInfinity;
  int best_pit = 0;
  int tried = 0;
  for (const auto& [move, guess] : order) {
    const int floor = std::max(alpha, best);
    const bool doubtful = tried > 0 && move->captured == 0 && !in_tables;
    const int hope = guess + kFutilityMargin * depth;
    if (doubtful && depth <= kFutileDepth && hope <= floor) {
      best = std::max(best, hope);
      continue;
    }
    // Each search is dearer than the one before, and is made only if the move survived that.
    int score = kInfinity;
    const int reduction = doubtful ? Reduction(depth, tried, floor - guess) : 0;
    if (reduction > 0) score = ScoreMove(*move, ply, depth - reduction, floor, floor + 1);
    if (score > floor && tried > 0 && !scouting) {
      score = ScoreMove(*move, ply, depth, floor, floor + 1);
    }
    if (score > floor) score = ScoreMove(*move, ply, depth, floor, beta);
    if (meter_.Spent()) return 0;
    if (score > floor || tried == 0) best_pit = move->pit;
    best = std::max(best, score);
    if (best >= beta) break;
    ++tried;
  }
  if (!remembers) return best;
  context_.hash.Store(hash,
                      {.at_least = static_cast<std::int16_t>(best > alpha ? best : -kInfinity),
                       .at_most = static_cast<std::int16_t>(best < beta ? best : kInfinity),
                       .depth = static_cast<std::int16_t>(depth),
                       .pit = static_cast<std::uint8_t>(best_pit)});
  return best;
}

// Beyond the depth, the evaluation stands for all the quiet moves.
int AlphaBeta::ScoreCaptures(const Board& board, const MoveList& moves, int ply, int alpha,
                             int beta) {
  const bool quiet =
      std::ranges::any_of(moves, [](const Move& move) { return move.captured == 0; });
  int best = quiet ? Evaluate(context_.weights, board) : -kInfinity;
  for (const Move& move : moves) {
    if (best >= beta) break;
    if (move.captured == 0) continue;
    best = std::max(best, ScoreMove(move, ply, 0, std::max(alpha, best), beta));
  }
  return best;
}

bool AlphaBeta::Repeats(const Board& board, int ply) const {
  const int stones = board.Stones();
  for (int earlier = ply - 2; earlier >= 0 && path_[earlier].Stones() == stones; earlier -= 2) {
    if (path_[earlier] == board) return true;
  }
  return context_.repetitions.Contains({board, ply % 2 == 0});
}

std::optional<int> AlphaBeta::Probe(const Board& board, int depth) {
  const int stones = board.Stones();
  if (!context_.present[stones]) return std::nullopt;
  // Until the next capture there are repetitions to find, which the tables cannot see.
  if (stones == context_.root.Stones() && depth > 0) return std::nullopt;
  if (const std::optional<Bounds> bounds = context_.tables.ProbeResident(board)) {
    return ScoreOfEntry(*bounds);
  }
  if (depth < kLeastDepthToDecode && !root_in_tables_) return std::nullopt;
  meter_.CountWork(BudgetMeter::kWorkOfLookup);
  const auto [bounds, missing] = context_.tables.Find(board);
  return missing ? std::nullopt : std::optional(ScoreOfEntry(*bounds));
}

}  // namespace awari
