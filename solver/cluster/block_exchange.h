#pragma once

#include <functional>

#include "solver/cluster/communicator.h"
#include "solver/runtime/workers.h"

namespace awari {

// Transposes part of a matrix across the ranks: one block goes from the owner of each of some
// strips to the owner of each of some others. Blocks between two strips of one rank are not its
// concern.
class BlockExchange {
 public:
  explicit BlockExchange(Communicator& communicator)
      : communicator_(communicator), me_(communicator.GetPartition()) {}

  void Begin(Range from_strips, Range to_strips);
  // Where to put a block. Requires that `from` is this rank's, and `to` another's.
  Cell* Outgoing(std::size_t from, std::size_t to) const;
  // Calls take(from, to, block) on the workers for each that comes in. Every rank calls it.
  void Deliver(const Workers& workers,
               const std::function<void(std::size_t, std::size_t, const Cell*)>& take);

 private:
  Communicator& communicator_;
  Partition me_;
  Range from_, to_;
  RankBuffers out_, in_;
};

}  // namespace awari
