// One thread's principal-variation search. It prunes and reduces by the evaluation, so its scores
// are estimates; engine/proof/ proves.
//
// A score is the centistones that the player to move will still capture, less the opponent's. It
// leaves the stores out, so a board has one entry in the transposition table however it was
// reached.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "engine/evaluation/evaluation.h"
#include "engine/search/transposition.h"
#include "game/moves.h"
#include "probe/root/repetition.h"
#include "probe/root/root.h"

namespace awari {

inline constexpr int kMaxDepth = 100;
inline constexpr int kInfinity = (kMaxStones + 1) * kCentistones;

// What all the threads of a search share.
struct SearchContext {
  const Tablebase& tables;
  const Weights& weights;
  TranspositionTable& hash;
  Board root;
  RepetitionSet repetitions;
  TableSet present = tables.Present(root.Stones());
};

class AlphaBeta {
 public:
  explicit AlphaBeta(const SearchContext& context);

  // There is no limit until this is called.
  void Limit(const Budget& budget) { meter_.Limit(budget); }

  // The score of a move at the root, or a bound on it outside the window. Empty at a limit.
  std::optional<int> ScoreRootMove(const Move& move, int depth, int alpha, int beta);

  // May be called from any thread.
  std::uint64_t Nodes() const { return meter_.Nodes(); }

 private:
  int ScoreMove(const Move& move, int ply, int depth, int alpha, int beta);
  int Score(const Board& board, int ply, int depth, int alpha, int beta);
  int ScoreMoves(const Board& board, const MoveList& moves, int ply, int depth, int alpha,
                 int beta);
  int ScoreCaptures(const Board& board, const MoveList& moves, int ply, int alpha, int beta);
  bool Repeats(const Board& board, int ply) const;
  std::optional<int> Probe(const Board& board, int depth);

  const SearchContext& context_;
  Rules rules_;
  bool root_in_tables_;
  // The boards from the root on. Captures beyond the depth take two stones at least.
  std::array<Board, kMaxDepth + kMaxStones / 2 + 1> path_;
  BudgetMeter meter_;
};

}  // namespace awari
