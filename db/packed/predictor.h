// Guesses a board's value, so that a packed table need only say how good the guess is.
//
// Each half picks seven rows of weights: one for the stones in each pit, and one for their total.
// The rows of a half are added up. Each unit then takes the larger of the two halves' sums, and the
// guess is the first half of the units less the second. All of it is in 16-bit integers that wrap
// round, so every processor guesses alike.
//
// The guess picks a list of all values, likeliest first, and the table stores a place in that list:
// the board's *rank*. Rank 0 says only that the board is worth that much or what its best capture
// is. Every other rank gives the value itself.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "awari/board.h"

namespace awari {

struct Predictor {
  static constexpr std::size_t kUnits = 128;
  static constexpr std::size_t kRowsAHalf = kRowPits + 1;
  static constexpr int kStone = 512;  // in the units of a guess
  static constexpr int kListsAStone = 4;

  struct alignas(64) Units : std::array<std::int16_t, kUnits> {};
  using Rows = std::array<std::size_t, kRowsAHalf>;
  enum class Whose : std::uint8_t { kMover, kOpponent };

  // Of the right sizes, and all zeros.
  explicit Predictor(int of_stones)
      : stones(of_stones), weights(2 * kRowsAHalf * (stones + 1)), lists(Lists() * Values()) {}

  std::size_t Values() const { return 2 * stones + 1; }
  std::size_t Lists() const { return 2 * kListsAStone * stones + 1; }

  Rows RowsOf(Whose whose, Half half) const {
    Rows rows{};
    for (int input = 0; input <= kRowPits; ++input) {
      rows[input] = (static_cast<int>(whose) * kRowsAHalf + input) * (stones + 1) +
                    (input < kRowPits ? half[input] : half.Stones());
    }
    return rows;
  }
  Units Sum(const Rows& rows) const;
  Units Sum(Whose whose, Half half) const { return Sum(RowsOf(whose, half)); }
  static std::int16_t Guess(const Units& mover, const Units& opponent);
  std::int16_t Guess(const Board& board) const {
    return Guess(Sum(Whose::kMover, board.mover), Sum(Whose::kOpponent, board.opponent));
  }

  // In 16 bits throughout, so that a loop over it is vectorised.
  std::int16_t ListOf(std::int16_t guess) const {
    static_assert(kStone / kListsAStone == 1 << 7);
    const auto middle = static_cast<std::int16_t>(kListsAStone * stones);
    return std::clamp(static_cast<std::int16_t>((guess >> 7) + middle), std::int16_t{0},
                      static_cast<std::int16_t>(2 * middle));
  }
  std::span<const std::int8_t> List(int list) const {
    return std::span(lists).subspan(list * Values(), Values());
  }

  int stones;
  std::vector<Units> weights;
  std::vector<std::int8_t> lists;
};

}  // namespace awari
