#pragma once

#include <array>

#include "engine/evaluation/evaluation.h"
#include "game/moves.h"

namespace awari {

// A board's moves, the likeliest best first.
class MoveOrder {
 public:
  struct Entry {
    const Move* move;
    int guess;
  };

  // `guess` scores a move for its player. The move from `first_pit`, if any, leads regardless.
  template <typename Guess>
  MoveOrder(const MoveList& moves, int first_pit, Guess guess) {
    for (const Move& move : moves) {
      const Entry entry{&move, move.pit == first_pit ? kFirst : guess(move)};
      int place = size_++;
      for (; place > 0 && entries_[place - 1].guess < entry.guess; --place) {
        entries_[place] = entries_[place - 1];
      }
      entries_[place] = entry;
    }
  }

  const Entry* begin() const { return entries_.data(); }
  const Entry* end() const { return entries_.data() + size_; }

 private:
  static constexpr int kFirst = (kMaxStones + 1) * kCentistones;

  std::array<Entry, kRowPits> entries_;
  int size_ = 0;
};

inline constexpr int kNoPit = -1;

// The evaluation's guess at a move, in centistones.
inline int GuessMove(const Weights& weights, const Move& move) {
  return move.captured * kCentistones - Evaluate(weights, move.next);
}

}  // namespace awari
