#include "probe/lookup/move_values.h"

#include <algorithm>
#include <cassert>
#include <vector>

#include "game/moves.h"

namespace awari {

std::optional<int> ProbeMoves(const Tablebase& tables, std::span<const Board> boards,
                              std::span<MoveValues> answers) {
  assert(boards.size() == answers.size());
  // The boards after the moves take 200 bytes for each board before them.
  constexpr std::size_t kBoardsAtOnce = 1 << 20;
  std::optional<int> lacked;
  std::vector<Board> next;
  std::vector<std::optional<Bounds>> next_bounds;
  for (std::size_t first = 0; first < boards.size(); first += kBoardsAtOnce) {
    const std::size_t last = std::min(boards.size(), first + kBoardsAtOnce);
    next.clear();
    for (std::size_t place = first; place < last; ++place) {
      answers[place] = {};
      for (const Move& move : LegalMoves(tables.GetRules(), boards[place])) {
        answers[place][move.pit].legal = true;
        next.push_back(move.next);
      }
    }
    next_bounds.resize(next.size());
    lacked = std::max(lacked, tables.ProbeBatch(next, next_bounds));

    std::size_t move = 0;
    for (std::size_t place = first; place < last; ++place) {
      for (PitValue& pit : answers[place]) {
        if (!pit.legal) continue;
        const int captured = boards[place].Stones() - next[move].Stones();
        if (next_bounds[move]) pit.bounds = Bounds::OfMove(captured, *next_bounds[move]);
        ++move;
      }
    }
  }
  return lacked;
}

}  // namespace awari
