#pragma once

#include <functional>

#include "solver/build/checkpoint.h"
#include "solver/schedule/placement.h"
#include "solver/stages/solved_plane.h"
#include "solver/storage/capture_sources.h"

namespace awari {

// Solves the tables of one rule set, one after another.
class Solver {
 public:
  struct Setup {
    Rules rules;
    const Workers& workers;
    const Kernels& kernels;
    Communicator& communicator;
    Arena& arena;
    ScratchFile* scratch = nullptr;  // may be null if everything fits the memory
  };

  explicit Solver(const Setup& setup) : setup_(setup), geometry_(setup.rules) {}

  // Gives the placement for that many planes at once.
  using Placer = std::function<Placement(int planes)>;

  // Hands each plane of the table to `deliver`, in the order of the file. `checkpoint` may be null.
  // Every rank calls it.
  void Solve(int stones, const Placer& place, const CaptureSources& smaller, Checkpoint* checkpoint,
             Meter& meter, const std::function<void(const SolvedPlane&)>& deliver);

  // For a team of one.
  MemoryTable SolveIntoMemory(int stones, const Placer& place, const CaptureSources& smaller,
                              Meter& meter);

 private:
  Setup setup_;
  Geometry geometry_;
};

}  // namespace awari
