// Which matrices of a table stay in memory, and what the table then needs.
#pragma once

#include <bitset>
#include <cstdint>
#include <vector>

#include "db/table.h"
#include "indexer/index.h"
#include "solver/build/plan.h"
#include "solver/storage/matrix.h"

namespace awari {

// Sizes are for one rank.
struct Placement {
  std::bitset<kMaxStones + 1> worths_in_memory;  // by split
  std::bitset<kMaxStones + 1> exits_in_memory;
  std::uint64_t worklist_capacity = 0;
  std::uint64_t arena_bytes = 0;
  std::uint64_t memory_bytes = 0;  // the arena and all else; above the cap if nothing will do
  std::uint64_t scratch_bytes = 0;
};

// For solving that many planes together.
Placement Place(int stones, int planes, const Resources& resources);

// The planes that depend on each other, and so are solved together, in the order of the file.
std::vector<std::vector<Plane>> PlaneGroupsOf(Rules rules);

// A row for each half of `row_stones`, a column for each half of the remaining stones.
constexpr Shape SplitShape(int stones, int row_stones) {
  return {HalfCount(row_stones), HalfCount(stones - row_stones)};
}

// The capture rows of the halves that a move leaves with `kept_stones`.
Shape CaptureShape(int stones, int kept_stones);

// The most columns of a smaller table that one thread reads at a time.
inline constexpr std::size_t kLoadColumns = 32 << 10;

}  // namespace awari
