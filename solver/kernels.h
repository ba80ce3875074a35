// The vector loops of the solver. Each is written once and compiled for several instruction sets,
// of which the best that the processor has is used. Widths are multiples of kLanes.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "solver/cells.h"
#include "solver/geometry/crossing_plan.h"

namespace awari {

// A row to be combined into one lane of a tile.
struct Source {
  const Cell* row;
  std::size_t lane;
};

struct Difference {
  std::uint16_t row;
  std::uint16_t column;
};

struct Kernels {
  // tile[lane] = the source from `column` on.
  void (*load_rows)(std::span<const Source> sources, std::size_t column, std::size_t width,
                    Rows tile);
  // tile[lane] = max(tile[lane], the source from `column` on).
  void (*max_rows)(std::span<const Source> sources, std::size_t column, std::size_t width,
                   Rows tile);
  // tile[lane] = max(tile[lane], what the steps pick from the source).
  void (*max_shuffled)(std::span<const Source> sources, std::span<const ShuffleStep> steps,
                       Rows tile);
  // The same for rows of one line each, packed: block[lane] = max(block[lane], lines[to]).
  void (*max_lines)(std::span<const RowMove> moves, const Cell* lines, Cell* block);
  // to[column][row] = minuend - from[row][column], over kLanes rows and columns.
  void (*subtract_transposed)(Cell minuend, Rows from, Rows to);
  void (*copy)(Rows from, Rows to, std::size_t rows, std::size_t width);
  // Lists where two sets of rows differ within `columns`, of any size. Returns how many.
  std::size_t (*find_differences)(Rows a, Rows b, std::size_t rows, std::size_t columns,
                                  Difference* found);
};

const Kernels& BestKernels();

// The instruction sets that this processor can run, best first: "AVX2", "NEON", "SCALAR" …
std::vector<std::string> InstructionSets();

// Throws Error(kBadInput) unless `name` is one of those, in either letter case.
const Kernels& KernelsFor(std::string_view name);

}  // namespace awari
