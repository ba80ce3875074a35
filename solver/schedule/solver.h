#pragma once

#include <functional>

#include "solver/schedule/placement.h"
#include "solver/schedule/solved_split.h"

namespace awari {

// Solves the tables of one rule set, one after another.
class Solver {
 public:
  Solver(Rules rules, const Context& context)
      : rules_(rules), context_(context), geometry_(rules, context.grain.tile_lines) {}

  // Gives the placement for solving those planes together.
  using Placer = std::function<Placement(const std::vector<Plane>&)>;

  struct Hooks {
    // Optional. They may read the worths, and replace them by any between the start and the answer.
    std::function<void(TableState&)> before_sweeps, between_pairs;
    // Gets each split of each plane, in the order of the file.
    std::function<void(SolvedSplit&)> deliver;
  };

  // Every rank calls it.
  void Solve(int stones, const Placer& place, const CaptureSources& smaller, Meter& meter,
             const Hooks& hooks);

  // Every rank gets the whole table.
  MemoryTable SolveIntoMemory(int stones, const Placer& place, const CaptureSources& smaller,
                              Meter& meter);

 private:
  Rules rules_;
  Context context_;
  Geometry geometry_;
};

}  // namespace awari
