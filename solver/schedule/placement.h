// Which matrices of a table stay in memory, and what the table then needs.
#pragma once

#include <cstdint>
#include <vector>

#include "solver/schedule/resources.h"
#include "solver/schedule/table_state.h"

namespace awari {

// Sizes are for one rank.
struct Placement {
  TableShape shape;
  std::uint64_t worth_bytes = 0;  // wherever they are
  std::uint64_t floor_bytes = 0;  // the memory for floors; those that do not fit go to scratch
  std::uint64_t worklist_capacity = 0;
  std::uint64_t arena_bytes = 0;
  std::uint64_t memory_bytes = 0;  // the arena and all else; above the cap if nothing will do
  std::uint64_t scratch_bytes = 0;
  // The shares of the worths, and of the floors, that are on scratch.
  double worths_on_scratch = 0;
  double floors_on_scratch = 0;
};

// The best within the cap, for solving those planes together.
Placement Place(int stones, const std::vector<Plane>& planes, const Resources& resources);

// The one with the worths of those splits on scratch, and with that share of the floors in memory.
Placement PlaceAsGiven(int stones, const std::vector<Plane>& planes, const Resources& resources,
                       const std::bitset<kMaxStones + 1>& on_scratch, double floors_in_memory);

// The planes that depend on each other, and so are solved together, in the order of the file.
std::vector<std::vector<Plane>> PlaneGroupsOf(Rules rules);

}  // namespace awari
