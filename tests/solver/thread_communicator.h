// Ranks as threads of one process, so that a test can watch them all.
#pragma once

#include <algorithm>
#include <barrier>
#include <functional>
#include <numeric>
#include <thread>
#include <vector>

#include "solver/cluster/communicator.h"

namespace awari {

class ThreadCommunicator : public Communicator {
 public:
  // Calls `job` for each of that many ranks, all at once.
  static void Run(int ranks, const std::function<void(Communicator&)>& job) {
    Meeting meeting{std::barrier(ranks), std::vector<const RankBuffers*>(ranks),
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

  const RankBuffers& Exchange(const RankBuffers& out, RankBuffers& room) override {
    meeting_.parcels[rank_] = &out;
    meeting_.barrier.arrive_and_wait();
    std::vector<std::vector<Cell>> mine;
    for (const RankBuffers* sent : meeting_.parcels)
      mine.emplace_back(sent->Of(rank_).begin(), sent->Of(rank_).end());
    meeting_.barrier.arrive_and_wait();
    room.Assign(mine);
    return room;
  }

  std::uint64_t Sum(std::uint64_t mine) override {
    const std::vector<std::uint64_t> all = Gather(mine);
    return std::reduce(all.begin(), all.end());
  }
  std::uint64_t Least(std::uint64_t mine) override { return std::ranges::min(Gather(mine)); }

 private:
  struct Meeting {
    std::barrier<> barrier;
    std::vector<const RankBuffers*> parcels;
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
