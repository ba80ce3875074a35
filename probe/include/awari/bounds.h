#pragma once

#include <cstdint>

namespace awari {

// What is known of a value: the stones the player to move will still capture, minus those the
// opponent will. `lower` and `upper` are proved, and lower <= estimate <= upper. The tables of
// awari and zodi are always exact; those of oware only where the bounds meet, and elsewhere
// `estimate` is a guess: the value if endless play split the stones evenly.
struct Bounds {
  std::int8_t lower = 0;
  std::int8_t upper = 0;
  std::int8_t estimate = 0;

  static constexpr Bounds Of(int lower, int upper, int estimate) {
    return {static_cast<std::int8_t>(lower), static_cast<std::int8_t>(upper),
            static_cast<std::int8_t>(estimate)};
  }
  static constexpr Bounds Exactly(int value) { return Of(value, value, value); }
  // Of a move. The next board is scored for the opponent, so its bounds change sides.
  static constexpr Bounds OfMove(int captured, Bounds next) {
    return Of(captured - next.upper, captured - next.lower, captured - next.estimate);
  }

  constexpr bool Exact() const { return lower == upper; }
  constexpr bool operator==(const Bounds&) const = default;
};

}  // namespace awari
