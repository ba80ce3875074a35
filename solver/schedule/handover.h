#pragma once

#include <vector>

#include "solver/cluster/block_exchange.h"

namespace awari {

// Takes the transposed blocks of one side of a pair to the other side, on whichever rank that is. A
// block's rows are a strip of the other side, and its strip is 64 of the other side's lines.
class Handover {
 public:
  // The blocks that one thread has set aside, because only some of their lines are wanted.
  struct Spares {
    struct Block {
      std::size_t strip, block;
    };
    std::vector<Block> blocks;
    Buffer cells;
  };
  static constexpr std::size_t kMostSpares = 16;

  explicit Handover(Communicator& communicator)
      : mine_(communicator.GetPartition()), exchange_(communicator) {}

  // For those blocks of those strips. `to` has this rank's panels of `to_strips`, and gets only the
  // lines within `lines`.
  void Begin(Range strips, Range blocks, Panels to, Range to_strips, Range lines);
  // Where a block of this rank's is to be transposed to. Null if it is not wanted.
  Cell* PlaceFor(std::size_t strip, std::size_t block, Spares& spares) const;
  // A thread calls it when it has filled its places, at most kMostSpares of them.
  void Flush(Spares& spares) const;
  // Every rank calls it, when all its threads have.
  void Finish(const Workers& workers);

 private:
  Range LinesOf(std::size_t strip) const { return RowsOf({strip, strip + 1}).Within(lines_); }
  Cell* FirstLine(std::size_t strip, std::size_t block) const;
  void Copy(std::size_t strip, std::size_t block, const Cell* transposed) const;

  Partition mine_;
  BlockExchange exchange_;
  Panels to_;
  Range to_strips_, wanted_blocks_, lines_;
};

}  // namespace awari
