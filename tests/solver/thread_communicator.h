// Ranks as threads of one process, so that a test can watch them all.
#pragma once

#include <algorithm>
#include <barrier>
#include <functional>
#include <numeric>
#include <stdexcept>
#include <thread>
#include <vector>

#include "solver/cluster/communicator.h"

namespace awari {

class ThreadCommunicator : public Communicator {
 public:
  // Calls `job` for each of that many ranks, all at once.
  static void Run(int ranks, const std::function<void(Communicator&)>& job) {
    Meeting meeting{std::barrier(ranks), std::vector<const Messages*>(ranks),
                    std::vector<std::uint64_t>(ranks)};
    std::vector<std::jthread> threads(ranks);
    for (int rank = 0; rank < ranks; ++rank) {
      threads[rank] = std::jthread([&, rank] {
        ThreadCommunicator communicator(meeting, rank);
        job(communicator);
      });
    }
  }

  int Rank() const override { return rank_; }
  int Size() const override { return static_cast<int>(meeting_.numbers.size()); }

  // Copies only when it is waited for, so that a buffer which is reused too soon shows.
  Wait Start(const Messages& out, const Messages& in) override {
    return [=, this] {
      meeting_.messages[rank_] = &out;
      meeting_.barrier.arrive_and_wait();
      for (int from = 0; from < Size(); ++from) {
        if (from == rank_) continue;
        const std::span sent = (*meeting_.messages[from])[rank_];
        if (sent.size() != in[from].size()) throw std::logic_error("a message of the wrong size");
        std::ranges::copy(sent, in[from].begin());
      }
      meeting_.barrier.arrive_and_wait();
    };
  }

  std::uint64_t Sum(std::uint64_t mine) override {
    const std::vector<std::uint64_t> all = Gather(mine);
    return std::reduce(all.begin(), all.end());
  }
  std::uint64_t Least(std::uint64_t mine) override { return std::ranges::min(Gather(mine)); }

 private:
  struct Meeting {
    std::barrier<> barrier;
    std::vector<const Messages*> messages;
    std::vector<std::uint64_t> numbers;
  };

  ThreadCommunicator(Meeting& meeting, int rank) : meeting_(meeting), rank_(rank) {}

  std::vector<std::uint64_t> Gather(std::uint64_t mine) {
    meeting_.numbers[rank_] = mine;
    meeting_.barrier.arrive_and_wait();
    std::vector<std::uint64_t> all = meeting_.numbers;
    meeting_.barrier.arrive_and_wait();
    return all;
  }

  Meeting& meeting_;
  int rank_;
};

}  // namespace awari
