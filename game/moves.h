// The legal moves of a board under each rule set. docs/rules.md has them in words.
#pragma once

#include <array>
#include <bitset>

#include "awari/board.h"
#include "awari/rules.h"
#include "game/sowing.h"

namespace awari {

struct Move {
  Board next;  // as the next player to move sees it
  int pit = 0;
  int captured = 0;
};

// Some of the mover's pits.
using PitSet = std::bitset<kRowPits>;
inline constexpr PitSet kAllPits{(1 << kRowPits) - 1};

// In pit order.
class MoveList {
 public:
  constexpr void Add(const Move& move) { moves_[size_++] = move; }
  constexpr int size() const { return size_; }
  constexpr bool empty() const { return size_ == 0; }
  constexpr const Move& operator[](int index) const { return moves_[index]; }
  constexpr const Move* begin() const { return moves_.data(); }
  constexpr const Move* end() const { return moves_.data() + size_; }

 private:
  std::array<Move, kRowPits> moves_;
  int size_ = 0;
};

// Sows a pit that is not empty, whether or not the rules allow it.
constexpr Move Play(Rules rules, const Board& board, int pit) {
  const Sowing sowing = Sow(board.mover, pit);
  const Landing landing = Land(rules, board.opponent, sowing.crossing);
  return {{landing.far, sowing.own}, pit, landing.captured};
}

constexpr MoveList LegalMoves(Rules rules, const Board& board) {
  MoveList moves;
  for (int pit = 0; pit < kRowPits; ++pit) {
    if (board.mover[pit] == 0) continue;
    const Move move = Play(rules, board, pit);
    if (!Starves(rules, {move.next.mover})) moves.Add(move);
  }
  if (moves.empty() && rules == Rules::kAwari) {  // starving is allowed when every move does it
    for (int pit = 0; pit < kRowPits; ++pit) {
      if (board.mover[pit] != 0) moves.Add(Play(rules, board, pit));
    }
  }
  return moves;
}

// The value of a board whose mover has no legal move. One row is then empty, so under all three
// rule sets each player takes their own.
constexpr int ValueWithoutMoves(const Board& board) {
  return board.mover.Stones() - board.opponent.Stones();
}

}  // namespace awari
