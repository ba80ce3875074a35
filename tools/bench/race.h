// Times pieces of work against each other, in one run.
#pragma once

#include <fmt/format.h>
#include <pthread.h>
#include <sched.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <span>
#include <thread>
#include <vector>

#include "awari/board.h"

namespace awari {

// Does the work once, and returns a number that depends on all of it.
using Work = std::function<int()>;

struct Contender {
  std::size_t operations;
  Work work;
};

// The best nanoseconds an operation of each. They take turns, so that a busy spell of the machine
// falls on all alike.
inline std::vector<double> Race(const std::vector<Contender>& contenders, int rounds = 25) {
  std::vector<double> best(contenders.size(), 1e18);
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t at = 0; at < contenders.size(); ++at) {
      const auto start = std::chrono::steady_clock::now();
      [[maybe_unused]] const volatile int kept = contenders[at].work();
      const std::chrono::duration<double, std::nano> time =
          std::chrono::steady_clock::now() - start;
      best[at] = std::min(best[at], time.count() / contenders[at].operations);
    }
  }
  return best;
}

// `ns` has our time, and then the baseline's.
inline void PrintRatio(const char* name, const char* baseline_name, const std::vector<double>& ns) {
  const bool faster = ns[0] < ns[1];
  fmt::print("{:<34}{:8.2f} ns   {:<26}{:8.2f} ns   {:.2f} times as {}\n", name, ns[0],
             baseline_name, ns[1], faster ? ns[1] / ns[0] : ns[0] / ns[1],
             faster ? "fast" : "long");
}

inline void Compare(const char* name, const Contender& ours, const char* baseline_name,
                    const Contender& baseline, int rounds = 25) {
  PrintRatio(name, baseline_name, Race({ours, baseline}, rounds));
}

// Each read decides which item comes next, so that no two reads can overlap.
template <class Item, class Read>
Contender Dependent(std::span<const Item> items, const Read& read) {
  return {items.size() - 1, [=] {
            int value = 0;
            for (std::size_t at = 0; at + 1 < items.size(); ++at) {
              // The shift always gives 0, which the processor must wait to learn.
              value = read(items[at + (static_cast<unsigned>(value + kMaxStones) >> 7)]);
            }
            return value;
          }};
}

// A round is too short to wait for the scheduler to move a new thread off its parent's processor.
inline Contender TwoThreads(const Contender& first, const Contender& second) {
  return {first.operations + second.operations, [=] {
            cpu_set_t elsewhere;
            sched_getaffinity(0, sizeof elsewhere, &elsewhere);
            CPU_CLR(sched_getcpu(), &elsewhere);
            const auto move = [&](pthread_t thread) {
              pthread_setaffinity_np(thread, sizeof elsewhere, &elsewhere);
            };
            // Either thread may be the one that runs first.
            std::jthread other([&] {
              move(pthread_self());
              second.work();
            });
            move(other.native_handle());
            return first.work();
          }};
}

}  // namespace awari
