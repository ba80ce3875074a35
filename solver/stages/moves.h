// Plays moves on a tile: some thousands of movers' halves against the 64 opponents' halves of a
// strip.
//
// What a move does to the opponent's half picks a row for each lane, and what it leaves behind
// picks a column of those rows. So the rows are transposed a block at a time, and each of their
// columns raises one line of the tile. Quiet moves and captures differ only in the rows that they
// are given.
#pragma once

#include <bit>
#include <span>
#include <vector>

#include "solver/geometry/tile_plan.h"
#include "solver/kernels.h"

namespace awari {

// The rows that the lanes of one strip read, for each of CrossingsOf. Rows may come in several
// interleaved pieces, of which piece p has their strips p, p + pieces, p + 2 × pieces …
class StripRows {
 public:
  // Leaves no lane in use.
  void Reset(std::size_t crossings, std::size_t pieces);

  // Calls row(lane, how many of `lanes` come before it) for each of those lanes.
  template <class Row>
  void Set(std::size_t crossing, std::size_t piece, LaneSet lanes, std::size_t strip_step,
           const Row& row) {
    if (lanes == 0) return;
    LaneRows& rows = rows_[crossing * pieces_ + piece];
    rows.in_use = lanes;
    rows.strip_step = strip_step;
    rows.keep.fill(0);
    rows.first.fill(row(std::countr_zero(lanes), 0));
    for (std::size_t before = 0; lanes != 0; lanes &= lanes - 1) {
      const std::size_t lane = std::countr_zero(lanes);
      rows.keep[lane] = 0xff;
      rows.first[lane] = row(lane, before++);
    }
  }

  // Raises each line of the tile to the best that its moves find in the rows. Returns how many
  // bytes of them it has read.
  std::uint64_t RaiseByMoves(const Kernels& kernels, const TilePlan& plan, Cell* panel);

 private:
  std::size_t pieces_ = 1;
  std::vector<LaneRows> rows_;
  std::vector<BlockOfMoves> blocks_;
};

}  // namespace awari
