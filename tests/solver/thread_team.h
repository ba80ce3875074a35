// Ranks as threads of one process, so that a test can watch them all.
#pragma once

#include <algorithm>
#include <barrier>
#include <functional>
#include <numeric>
#include <thread>
#include <vector>

#include "solver/store/team.h"

namespace awari {

class ThreadTeam : public Team {
 public:
  // Calls `job` for each of that many ranks, all at once.
  static void Run(int ranks, const std::function<void(Team&)>& job) {
    Meeting meeting{std::barrier(ranks), std::vector<const Parcels*>(ranks),
                    std::vector<std::uint64_t>(ranks)};
    std::vector<std::jthread> threads(ranks);
    for (int rank = 0; rank < ranks; ++rank) {
      threads[rank] = std::jthread([&, rank] {
        ThreadTeam team(meeting, rank);
        job(team);
      });
    }
  }

  int Rank() const override { return rank_; }
  int Size() const override { return static_cast<int>(meeting_.numbers.size()); }

  const Parcels& Exchange(const Parcels& out, Parcels& room) override {
    meeting_.parcels[rank_] = &out;
    meeting_.barrier.arrive_and_wait();
    std::vector<std::vector<Cell>> mine;
    for (const Parcels* sent : meeting_.parcels)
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
    std::vector<const Parcels*> parcels;
    std::vector<std::uint64_t> numbers;
  };

  ThreadTeam(Meeting& meeting, int rank) : meeting_(meeting), rank_(rank) {}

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
