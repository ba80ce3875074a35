#include "engine/proof/narrowing.h"

#include <algorithm>
#include <bit>
#include <vector>

#include "engine/search/move_order.h"
#include "probe/root/board_hash.h"
#include "probe/root/repetition.h"

namespace awari {
namespace {

class ClaimProver {
 public:
  ClaimProver(const Tablebase& tables, const Board& root, History history,
              const NarrowingLimits& limits)
      : tables_(tables),
        rules_(tables.GetRules()),
        smaller_tables_(tables.Present(root.Stones() - 1)),
        repetitions_(root, history),
        limits_(limits),
        stopped_(limits.deadline.Passed()) {}

  // Whether, with this move and `plies` more, the root's player can force `target` or more.
  bool AtLeast(const Move& move, int target, int plies) {
    return Forces({{move.next, false}, false, target - move.captured}, plies);
  }
  // Whether the opponent can hold them to `limit` or less.
  bool AtMost(const Move& move, int limit, int plies) {
    return Forces({{move.next, false}, true, move.captured - limit}, plies);
  }

  bool Stopped() const { return stopped_; }
  std::uint64_t Nodes() const { return nodes_; }

 private:
  static constexpr std::uint64_t kMostMemos = 1 << 16;
  static constexpr std::uint64_t kNodesBetweenClockReads = 256;
  static constexpr std::int8_t kNotProved = INT8_MAX;

  // That the attacker will still win `target` stones more than the defender.
  struct Claim {
    SearchNode place;
    bool attacker_moves = false;
    int target = 0;

    bool operator==(const Claim&) const = default;
  };

  // Holds the whole claim, since a proof may not rest on a hash.
  struct Memo {
    Claim claim;
    std::int8_t fails_within = 0;  // plies
    std::int8_t holds_within = kNotProved;
    std::int8_t pit = kNoPit;  // the move that decided it last
  };

  bool Forces(const Claim& claim, int plies) {
    const Board& board = claim.place.board;
    if (claim.target <= -board.Stones()) return true;
    if (claim.target > board.Stones()) return false;
    if (++nodes_ > limits_.nodes) stopped_ = true;
    if (nodes_ % kNodesBetweenClockReads == 0 && limits_.deadline.Passed()) stopped_ = true;
    if (stopped_) return false;

    const auto reaches = [&](int value) {
      return (claim.attacker_moves ? value : -value) >= claim.target;
    };
    if (repetitions_.Contains(claim.place)) return reaches(RepetitionValue(rules_, board));
    const MoveList moves = LegalMoves(rules_, board);
    if (moves.empty()) return reaches(ValueWithoutMoves(board));
    if (smaller_tables_[board.Stones()]) {
      const std::optional<int> value =
          claim.attacker_moves ? tables_.ProbeLower(board) : tables_.ProbeUpper(board);
      return value && reaches(*value);
    }
    return plies > 0 && ForcesByMoves(claim, moves, plies);
  }

  bool ForcesByMoves(const Claim& claim, const MoveList& moves, int plies) {
    const int salt = 2 * claim.target + (claim.attacker_moves ? 1 : 0);
    Memo& slot = memos_[(HashOf(claim.place.board) + salt) & (memos_.size() - 1)];
    Memo memo = slot.claim == claim ? slot : Memo{claim};
    if (memo.holds_within <= plies) return true;
    if (memo.fails_within >= plies) return false;

    // One move decides: for the attacker one that works, for the defender one that does not.
    bool holds = !claim.attacker_moves;
    const auto guess = [](const Move& move) { return GuessMove(FittedWeights(), move); };
    for (const MoveOrder::Entry& entry : MoveOrder(moves, memo.pit, guess)) {
      const Move& move = *entry.move;
      const int target = claim.target + (claim.attacker_moves ? -move.captured : move.captured);
      if (Forces({claim.place.After(move), !claim.attacker_moves, target}, plies - 1) != holds) {
        holds = !holds;
        memo.pit = static_cast<std::int8_t>(move.pit);
        break;
      }
    }
    (holds ? memo.holds_within : memo.fails_within) = static_cast<std::int8_t>(plies);
    slot = memo;
    return holds;
  }

  const Tablebase& tables_;
  Rules rules_;
  TableSet smaller_tables_;  // than the root's, so a capture has cleared the history
  RepetitionSet repetitions_;
  const NarrowingLimits& limits_;
  std::vector<Memo> memos_ = std::vector<Memo>(std::bit_ceil(std::min(limits_.nodes, kMostMemos)));
  std::uint64_t nodes_ = 0;
  bool stopped_;
};

// Draws the position's bounds from those of its moves.
void Summarize(Ranking& ranking, int earlier_best_lower) {
  // Stable, so that a move which only draws level at a greater depth stays behind.
  std::ranges::stable_sort(ranking.moves, std::greater(),
                           [](const RankedMove& ranked) { return ranked.bounds.lower; });
  Bounds best = ranking.moves.front().bounds;
  for (const auto& [move, bounds] : ranking.moves) {
    best.upper = std::max(best.upper, bounds.upper);
    best.estimate = std::max(best.estimate, bounds.estimate);
  }
  // The position's own entry may have proved more than any one move had.
  if (best.lower > earlier_best_lower && best.lower >= ranking.bounds.lower)
    ranking.progress = true;
  ranking.bounds = WithLimits(best, std::max(best.lower, ranking.bounds.lower),
                              std::min(best.upper, ranking.bounds.upper));
}

// Some move gets the position's lower bound, so where all others are ruled out, the last does.
void CreditTheOnlyCandidate(Ranking& ranking) {
  const int lower = ranking.bounds.lower;
  const auto possible = [&](const RankedMove& ranked) { return ranked.bounds.upper >= lower; };
  if (std::ranges::count_if(ranking.moves, possible) != 1) return;
  Bounds& bounds = std::ranges::find_if(ranking.moves, possible)->bounds;
  bounds = WithLimits(bounds, lower, bounds.upper);
}

}  // namespace

std::uint64_t NarrowBounds(const Tablebase& tables, const Board& board, History history,
                           const NarrowingLimits& limits, Ranking& ranking) {
  ClaimProver prover(tables, board, history, limits);
  const auto exact = [](const RankedMove& ranked) { return ranked.bounds.Exact(); };
  for (int plies = 1; plies < limits.depth && !prover.Stopped(); ++plies) {
    if (std::ranges::all_of(ranking.moves, exact)) break;
    int best_lower = -kMaxStones;
    for (auto& [move, bounds] : ranking.moves) {
      int lower = bounds.lower;
      best_lower = std::max(best_lower, lower);
      int upper = bounds.upper;
      while (lower < upper && prover.AtLeast(move, lower + 1, plies)) ++lower;
      while (lower < upper && prover.AtMost(move, upper - 1, plies)) --upper;
      bounds = WithLimits(bounds, lower, upper);
    }
    Summarize(ranking, best_lower);
  }
  CreditTheOnlyCandidate(ranking);
  return prover.Nodes();
}

}  // namespace awari
