// A table while it is being solved, as a set of matrices.
//
// Split a board of n stones into the mover's half H, of k stones, and the opponent's half O. A move
// leaves H' behind, carries c stones over, and turns O into O + spread(c) whatever else H holds. So
// with Worth[H'][O'] the value of a board to the owner of H', who has just moved,
//
//     Value_k[H][O] = max(Exit_k[H][O], Worth_(k-c)[H'][O + spread(c)] for each quiet move of H)
//     Worth_(n-k)[O][H] = -Value_k[H][O]
//
// where Exit is the best capture, or the end of the game. Only exits and worths are stored; rows
// and columns are in the order of HalfOrder. The oware bounds are the same, except that a plane's
// values come from the worths of its OpponentsPlane.
//
// Every cell starts at what endless play is worth, and applying the recurrence only ever proves it
// to be further from there. So any order of work, from any state between the start and the answer,
// ends at the same table.
#pragma once

#include <array>
#include <vector>

#include "db/table.h"
#include "solver/geometry/geometry.h"
#include "solver/kernels.h"
#include "solver/report.h"
#include "solver/store/row_fetcher.h"
#include "solver/store/store.h"

namespace awari {

struct TableWork {
  using Matrices = std::array<std::array<Matrix*, kMaxStones + 1>, kAllPlanes.size()>;

  int stones;
  std::vector<Plane> planes;
  const Geometry& geometry;
  const Kernels& kernels;
  Store& store;
  Meter& meter;
  Matrices exits{};
  Matrices worths{};

  // `split` is the number of stones in the half that names the row.
  Matrix& Exits(Plane plane, int split) const { return *exits[static_cast<int>(plane)][split]; }
  Matrix& Worths(Plane plane, int split) const { return *worths[static_cast<int>(plane)][split]; }
  const Workers& GetWorkers() const { return store.GetWorkers(); }
  double ShareOf(int split) const {
    return static_cast<double>(SplitSize(stones, split)) / static_cast<double>(BoardCount(stones));
  }
};

// What endless play is worth to the mover.
constexpr int EndlessValue(Plane plane, int stones) {
  return plane == Plane::kValue ? 0 : plane == Plane::kLower ? -stones : stones;
}

}  // namespace awari
