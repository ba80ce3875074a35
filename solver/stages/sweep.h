// Applies the recurrence to a pair of splits: those in which one half, F, has `fuller` stones and
// the other, E, has the rest.
//
// Moves that stay in their own row keep a board within its pair, and lead to an earlier half. So
// given the best of the moves that cross, one pass over the rounds of F settles the pair:
//
//     Value[F][E] = max(its crossing moves and its exit, Worth[E][F'] for its own-row moves)
//     Value[E][F] = max(its crossing moves and its exit, Worth[F][E'] for its own-row moves)
//
// The first line reads only earlier rounds, and the second only what the first has just found. Both
// are the same work on a side of the pair, which hands its worths to the other side transposed.
#pragma once

#include <vector>

#include "solver/kernels.h"
#include "solver/stages/change_log.h"
#include "solver/stages/recurrence.h"

namespace awari {

// Where the cells of one block are.
struct BlockCells {
  Cell* worths;
  const Cell* floors;
  const Cell* crossing;  // the best of the moves that cross
  // The other side's worths, transposed: a panel with this block's lanes, and a line for each half
  // that an own-row move can leave behind.
  const Cell* other_side;
  Cell* transposed;  // gets this block's worths for the other side, unless it is null
};

// Settles blocks of one split, and records what changes for as long as the log has room. For one
// thread.
class BlockSettler {
 public:
  BlockSettler(const Geometry& geometry, const Kernels& kernels, ChangeLog& log)
      : geometry_(geometry), kernels_(kernels), log_(log) {}

  // Notes a block, of which the lines within `rows` are to be settled.
  void Add(Split split, std::size_t strip, std::size_t block, Range rows, const BlockCells& cells);
  // Settles those noted, in order.
  void Run(Split split);

 private:
  struct Position {
    std::uint32_t row, column;
  };

  const Geometry& geometry_;
  const Kernels& kernels_;
  ChangeLog& log_;
  std::vector<BlockToSettle> blocks_;
  std::vector<Position> corners_;
  std::vector<Difference> differences_ = std::vector<Difference>(kBlockBytes);
  std::vector<Change> changes_;
};

}  // namespace awari
