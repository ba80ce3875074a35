#pragma once

#include <array>
#include <optional>
#include <span>

#include "probe/lookup/tablebase.h"

namespace awari {

struct PitValue {
  bool legal = false;
  std::optional<Bounds> bounds;  // for the mover; empty if illegal, or if its table is missing
};

using MoveValues = std::array<PitValue, kRowPits>;

// What each move of each board is worth by the tables alone, with no history. The spans are of one
// length. Returns what ProbeBatch does. Thread-safe; throws the Error of a damaged table.
std::optional<int> ProbeMoves(const Tablebase& tables, std::span<const Board> boards,
                              std::span<MoveValues> answers);

}  // namespace awari
