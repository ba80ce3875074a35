#pragma once

#include <climits>
#include <cstdint>

#include "solver/cluster/communicator.h"

namespace awari {

// The ranks of an MPI job. A process has one, for the time between MPI's start and its end. A rank
// that dies, or a failure of MPI itself, ends the whole job.
class MpiCommunicator : public Communicator {
 public:
  // MPI counts are ints, so a longer message travels in pieces.
  explicit MpiCommunicator(std::uint64_t most_message_bytes = INT_MAX);
  ~MpiCommunicator() override;

  int Rank() const override { return rank_; }
  int Size() const override { return size_; }
  int RanksOnThisMachine() const override { return on_this_machine_; }
  int RanksOnTheseProcessors() const override { return on_these_processors_; }
  Wait Start(const Messages& out, const Messages& in) override;
  std::uint64_t Sum(std::uint64_t mine) override;
  std::uint64_t Least(std::uint64_t mine) override;
  std::uint64_t BytesSent() const override { return bytes_sent_; }

  // For a rank that cannot go on, while the others may be waiting for it.
  static void EndJob(int status);

 private:
  void CountNeighbours();

  std::uint64_t most_message_bytes_;
  int rank_ = 0;
  int size_ = 1;
  int on_this_machine_ = 1;
  int on_these_processors_ = 1;
  std::uint64_t bytes_sent_ = 0;
};

}  // namespace awari
