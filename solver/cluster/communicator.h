// The processes that share a build. They run the same code in step, and meet in the calls below,
// which every rank makes in the same order from its main thread.
#pragma once

#include <cstdint>
#include <functional>

#include "solver/cluster/partition.h"
#include "solver/cluster/rank_buffers.h"

namespace awari {

// By itself, a single rank.
class Communicator {
 public:
  // Returns when an exchange has ended. It is called once.
  using Wait = std::function<void()>;

  virtual ~Communicator() = default;

  virtual int Rank() const { return 0; }
  virtual int Size() const { return 1; }
  // Those that share this one's memory, and its affinity mask; itself among them.
  virtual int RanksOnThisMachine() const { return 1; }
  virtual int RanksOnTheseProcessors() const { return 1; }
  // Begins to send each other rank its message, and to receive one of the given size from each.
  // This rank's own are left alone. Several exchanges may be under way at once.
  virtual Wait Start(const Messages& /*out*/, const Messages& /*in*/) {
    return [] {};
  }
  virtual std::uint64_t Sum(std::uint64_t mine) { return mine; }
  virtual std::uint64_t Least(std::uint64_t mine) { return mine; }
  // By this rank, so far.
  virtual std::uint64_t BytesSent() const { return 0; }

  // For messages whose sizes the receivers do not know. This rank's own is copied.
  void Exchange(const Messages& out, RankBuffers& in);

  Partition GetPartition() const {
    return {static_cast<std::size_t>(Rank()), static_cast<std::size_t>(Size())};
  }
  bool Leads() const { return Rank() == 0; }
  void WaitForAll() { Sum(0); }
  bool Any(bool mine) { return Sum(mine ? 1 : 0) > 0; }
};

}  // namespace awari
