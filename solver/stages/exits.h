// The ways out of a table: captures, and the end of the game.
#pragma once

#include <cstdint>
#include <span>

#include "solver/stages/recurrence.h"

namespace awari {

// Turns a row of a smaller table, as its file has it, into the row that the moves which capture
// that many stones read: what the capture is worth, for each half that they can leave behind. `row`
// has room for every half.
void MakeCaptureRow(std::span<const std::int8_t> values, int captured, const HalfOrder& left_behind,
                    Cell* row);

// Sets the boards of a tile on which the game cannot go on to their final value.
void MarkEnds(const Geometry& geometry, Split split, std::size_t strip, Range lines, Cell* tile);

// The floor of one cell of a block with that many lines, as an offset into the block's floors, or 0
// if it has none. Reads the LaneSets up to that of `line`.
std::size_t FloorOffset(const Cell* floors, std::size_t lines, std::size_t line, std::size_t lane);

}  // namespace awari
