#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>

#include "db/table_check.h"
#include "solver/runtime/spin_then_wait.h"

namespace awari {

// The threads of one process, and the flag that asks them to stop.
//
// A table takes thousands of short loops. An OpenMP region for each would wait for every thread at
// every one, which is ruinous when another program has one of the cores. So there is one region for
// a whole job, in which a loop waits only for the threads that have taken a part of it.
class Workers {
 public:
  explicit Workers(int threads, const std::atomic<bool>* stop = nullptr)
      : threads_(threads), stop_(stop) {}

  int Threads() const { return threads_; }

  // Runs `job` on the calling thread while the others stand by for its loops. Outside a job, loops
  // run on the calling thread alone. Jobs do not nest.
  void Run(const std::function<void()>& job) const;

  // Calls task(index, thread) for each index below `count`. Tasks start in order and one that has
  // started always runs, so a task may wait for an earlier one. Rethrows the first exception, and
  // throws Error(kInterrupted) once a stop is asked for.
  void For(std::size_t count, const std::function<void(std::size_t, int)>& task) const;

  // The same for ranges [begin, end) of up to `grain` indexes.
  void ForRanges(std::size_t count, std::size_t grain,
                 const std::function<void(std::size_t, std::size_t, int)>& task) const;

  void ThrowIfStopped() const;

 private:
  struct Loop;

  void WorkOn(Loop& loop, int thread) const;
  void StandBy(int thread) const;

  int threads_;
  const std::atomic<bool>* stop_;

  mutable std::atomic<bool> in_job_ = false;
  mutable std::atomic<Loop*> loop_ = nullptr;
  mutable std::atomic<std::uint64_t> loops_begun_ = 0;
  mutable std::atomic<int> helping_ = 0;  // threads that may be looking at loop_
  mutable SpinThenWait work_offered_, help_ended_;
};

// For reading whole tables on those threads, outside a job. They outlive it.
Runner RunnerOn(const Workers& workers);

}  // namespace awari
