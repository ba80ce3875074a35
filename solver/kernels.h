// The vector loops of the solver. Each is written once and compiled for several instruction sets,
// of which the best that the processor has is used.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "db/packed/predictor.h"
#include "solver/cells.h"

namespace awari {

// A row of some matrix for each lane in use. The other lanes point at one of those rows too.
struct LaneRows {
  alignas(kLanes) std::array<Cell, kLanes> keep;  // 0xff in the lanes in use, and 0 elsewhere
  std::array<const Cell*, kLanes> first;
  std::size_t strip_step = 0;  // from one line of a row to the next
  LaneSet in_use = 0;
};

// A block with a line from each of those rows, and the moves that lead to its columns.
struct BlockOfMoves {
  const LaneRows* rows;
  std::size_t offset;  // of the line in each row
  std::span<const LineMove> moves;
  unsigned quarters;  // a bit for each quarter of the columns that they lead to
};

// The floors of a block are a LaneSet for each line, and then the cells of those lanes in order.
// Kernels may read, but not write, kLanes bytes past their end.
inline constexpr std::size_t kMostFloorBytes = kBlockBytes + kLanes * sizeof(LaneSet);

// A block of worths and the terms of its recurrence (stages/recurrence.h).
struct BlockToSettle {
  Cell* worths;
  std::size_t lines;  // that the block has
  Range lines_to_settle;
  LaneSet lanes;  // that have a board
  const Cell* floors;
  const Cell* crossing;  // a block with the best of the moves that cross
  std::span<const LineMove> own_row_moves;
  const Cell* own_row_panel;  // the worths that those lead to
  Cell* transposed;           // gets all of the block's worths, unless it is null
};

struct Difference {
  std::uint8_t line;
  std::uint8_t lane;
  Cell before;
};

// The sums of a predictor for the opponents' halves of a strip, by unit and lane.
struct alignas(kLanes) BandSums : std::array<std::array<std::int16_t, kLanes>, Predictor::kUnits> {
};

struct Kernels {
  // Transposes each block, and raises panel[move.in_panel] to its line move.in_block.
  void (*play_moves)(std::span<const BlockOfMoves> blocks, Cell* panel);
  // Applies the recurrence, and meanwhile has `next` fetched from memory. Unless `differences` is
  // null, lists the cells that changed, and returns how many.
  std::size_t (*settle)(const BlockToSettle& block, const BlockToSettle& next, Cell start,
                        Difference* differences);
  // The size of the floors of a block of exits.
  std::size_t (*measure_floors)(const Cell* exits, std::size_t lines, Cell start);
  // Writes those floors, and replaces the exits by the worths that the boards start with.
  void (*split_exits)(Cell* exits, std::size_t lines, Cell start, Cell* floors);
  // Predictor::Guess, for one mover's half against every lane.
  void (*guess_line)(const Predictor::Units& mover, const BandSums& opponents,
                     std::int16_t* guesses);
};

const Kernels& BestKernels();

// The instruction sets that this processor can run, best first: "AVX2", "NEON", "SCALAR" …
std::vector<std::string> InstructionSets();

// Throws Error(kBadInput) unless `name` is one of those, in either letter case.
const Kernels& KernelsFor(std::string_view name);

}  // namespace awari
