// How the solver holds values.
//
// A matrix has a row for each mover's half and a column for each opponent's half. Its columns are
// cut into strips of 64 lanes, and each strip is stored by itself, as a panel with one cache line
// for each row:
//
//               strip 0    strip 1
//             ┌──────────┬──────────┬──
//       row 0 │   line   │          │      64 lines are a block, which is the unit that is
//       row 1 │   line   │          │      transposed. Some thousands are a tile, which stays in
//          …  │    …     │          │      a core's own cache.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace awari {

// A value plus 128. That leaves 0 below every value to mean "no such move". Negating a cell negates
// its value.
using Cell = std::uint8_t;
inline constexpr Cell kNoMove = 0;
constexpr Cell CellOf(int value) { return static_cast<Cell>(value + 128); }
constexpr Cell Negated(Cell cell) { return static_cast<Cell>(-cell); }

inline constexpr std::size_t kLanes = 64;
// Byte shuffles work within this many lanes on every instruction set.
inline constexpr std::size_t kQuarter = kLanes / 4;
inline constexpr std::size_t kBlockBytes = kLanes * kLanes;

// A bit for each lane of a strip.
using LaneSet = std::uint64_t;
constexpr LaneSet FirstLanes(std::size_t count) {
  return count >= kLanes ? ~LaneSet{0} : (LaneSet{1} << count) - 1;
}

constexpr std::size_t PiecesOf(std::size_t count, std::size_t piece) {
  return (count + piece - 1) / piece;
}
constexpr std::size_t Padded(std::size_t count) { return PiecesOf(count, kLanes) * kLanes; }

// The numbers from `first` up to, but without, `end`.
struct Range {
  std::size_t first = 0;
  std::size_t end = 0;

  constexpr std::size_t Size() const { return end - first; }
  constexpr Range Within(Range other) const {
    const std::size_t from = std::max(first, other.first);
    return {from, std::max(from, std::min(end, other.end))};
  }
  // Piece number `index`, when it is cut into pieces of that size.
  constexpr Range Piece(std::size_t index, std::size_t size) const {
    return Within({first + index * size, first + (index + 1) * size});
  }
};

// The blocks that those rows touch, and the rows of those blocks.
constexpr Range BlocksOf(Range rows) { return {rows.first / kLanes, PiecesOf(rows.end, kLanes)}; }
constexpr Range RowsOf(Range blocks) { return {blocks.first * kLanes, blocks.end * kLanes}; }

// An odd number of lines, so that the lines of one row do not compete for a few cache sets.
constexpr std::size_t PanelBytes(std::size_t rows) { return (rows | 1) * kLanes; }

// A view of evenly spaced panels.
struct Panels {
  Cell* first = nullptr;
  std::size_t step = 0;

  Cell* Line(std::size_t strip, std::size_t row = 0) const {
    return first + strip * step + row * kLanes;
  }
  Panels From(std::size_t strip, std::size_t row = 0) const { return {Line(strip, row), step}; }
};

// One move of one half, as the two lines that it connects. One of them is in the block in hand.
struct LineMove {
  std::uint32_t in_block : 6;
  std::uint32_t in_panel : 26;
};

}  // namespace awari
