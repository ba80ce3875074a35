// How the solver holds values.
#pragma once

#include <cstddef>
#include <cstdint>

namespace awari {

// A value plus 128. That leaves 0 below every value to mean "no such move", and 0 is what a byte
// shuffle gives where it picks nothing. Negating a cell negates its value.
using Cell = std::uint8_t;
inline constexpr Cell kNoMove = 0;
constexpr Cell CellOf(int value) { return static_cast<Cell>(value + 128); }
constexpr Cell Negated(Cell cell) { return static_cast<Cell>(-cell); }

// Rows are worked on in strips of this many, and padded to a multiple of it: one cache line.
inline constexpr std::size_t kLanes = 64;
// A strip is worked on in tiles of this many columns, which stay in a core's own cache.
inline constexpr std::size_t kTileColumns = 1024;

constexpr std::size_t PiecesOf(std::size_t count, std::size_t piece) {
  return (count + piece - 1) / piece;
}
constexpr std::size_t Padded(std::size_t count) { return PiecesOf(count, kLanes) * kLanes; }

// The distance between rows of that length. At a multiple of 512, the lines of a column would
// compete for a few cache sets.
constexpr std::size_t StrideOf(std::size_t columns) {
  return Padded(columns) + (Padded(columns) % 512 == 0 ? kLanes : 0);
}

// A view of evenly spaced rows.
struct Rows {
  Cell* first = nullptr;
  std::size_t stride = 0;

  Cell* operator[](std::size_t row) const { return first + row * stride; }
  Rows From(std::size_t row, std::size_t column) const { return {(*this)[row] + column, stride}; }
};

}  // namespace awari
