#include "game/perft.h"

#include <algorithm>
#include <vector>

namespace awari {
namespace {

// The walk of a Game, without its bookkeeping. The rules are a template parameter so that their
// tests fold away.
template <Rules kRules>
class LeafCounter {
 public:
  LeafCounter(const Game& game, int depth) : line_(game.History().begin(), game.History().end()) {
    line_.resize(line_.size() + depth);
  }

  // Of a game that is not over, to a depth of at least 1.
  std::uint64_t Count(const Game& game, int depth) {
    const Position position = game.Current();
    Needs needs;
    if (position.stores && kRules != Rules::kAwari) {
      const Stores& stores = *position.stores;
      const int majority = (position.board.Stones() + stores.south + stores.north) / 2 + 1;
      needs = {majority - stores[position.side], majority - stores[Other(position.side)]};
    }
    const int earlier = static_cast<int>(game.History().size());
    return Below(position.board, depth, line_.data() + earlier, earlier, needs);
  }

 private:
  // The stones that each player still lacks for a majority.
  struct Needs {
    int mover = kMaxStones + 1;
    int opponent = kMaxStones + 1;
  };

  static int CountMoves(const Board& board) {
    // No move can empty a row that has a pit of over three stones, which is nearly every row.
    constexpr std::uint64_t kOverThree = 0xFCFCFCFCFCFC;
    if (kRules == Rules::kZodi || (board.opponent.Bytes() & kOverThree) != 0 ||
        (kRules == Rules::kOware && !board.opponent.Empty())) {
      // A 1 in each pit that is not empty, summed.
      return Half((board.mover.Bytes() + 0x3F3F3F3F3F3F) >> 6 & 0x010101010101).Stones();
    }
    return LegalMoves(kRules, board).size();
  }

  // `slot` is the board's place in the line, and follows `quiet` boards with as many stones.
  std::uint64_t Below(const Board& board, int depth, Board* slot, int quiet, Needs needs) {
    if (depth == 1) return CountMoves(board);
    *slot = board;
    std::uint64_t leaves = 0;
    for (const Move& move : LegalMoves(kRules, board)) {
      if (move.captured >= needs.mover) continue;
      const int next_quiet = move.captured == 0 ? quiet + 1 : 0;
      if (Repeats(move.next, slot + 1, next_quiet)) continue;
      leaves += depth == 2 ? CountMoves(move.next)
                           : Below(move.next, depth - 1, slot + 1, next_quiet,
                                   {needs.opponent, needs.mover - move.captured});
    }
    return leaves;
  }

  static bool Repeats(const Board& board, const Board* slot, int quiet) {
    for (int back = 2; back <= quiet; back += 2) {
      if (slot[-back] == board) return true;
    }
    return false;
  }

  std::vector<Board> line_;
};

}  // namespace

std::uint64_t CountLeaves(const Game& game, int depth) {
  if (depth == 0) return 1;
  if (game.Over()) return 0;
  switch (game.GetRules()) {
    case Rules::kAwari:
      return LeafCounter<Rules::kAwari>(game, depth).Count(game, depth);
    case Rules::kZodi:
      return LeafCounter<Rules::kZodi>(game, depth).Count(game, depth);
    case Rules::kOware:
      break;
  }
  return LeafCounter<Rules::kOware>(game, depth).Count(game, depth);
}

}  // namespace awari
