#pragma once

#include <cstdint>
#include <optional>

namespace awari {

// What is known of a value: the stones the player to move will still capture, minus those the
// opponent will. `lower` and `upper` are proved, and lower <= estimate <= upper. The tables of
// awari and zodi are exact, unless a packed one lacks a smaller table. Those of oware are exact
// only where the bounds meet, and elsewhere `estimate` is a guess: the value if endless play split
// the stones evenly.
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

struct Finding {
  std::optional<Bounds> bounds;  // empty if the board's own table is missing
  // The stones of a table that was needed and is not there. If that is a smaller one, on which a
  // packed table relies, the bounds are wider than they would be, but proved.
  std::optional<int> missing;
};

}  // namespace awari
