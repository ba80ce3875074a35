#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "db/table_check.h"
#include "solver/cells.h"
#include "solver/runtime/spin_then_wait.h"
#include "solver/runtime/task_trace.h"

namespace awari {

// The threads of one process, and the flag that asks them to stop.
//
// A table takes thousands of short loops. An OpenMP region for each would wait for every thread at
// every one, which is ruinous when another program has one of the cores. So there is one region for
// a whole job, in which a loop waits only for the threads that have taken a part of it.
class Workers {
 public:
  explicit Workers(int threads, const std::atomic<bool>* stop = nullptr, TaskTrace* trace = nullptr)
      : threads_(threads), stop_(stop), trace_(trace), queues_(threads) {}

  int Threads() const { return threads_; }

  // Runs `job` on the calling thread while the others stand by for its loops. Outside a job, loops
  // run on the calling thread alone. Jobs do not nest.
  void Run(const std::function<void()>& job) const;

  // Calls task(index, thread) for each index below `count`. Each thread begins with a run of
  // neighbouring indexes, so that loops over the same data find it in the same core's cache, and
  // then helps the others. Rethrows the first exception, and throws Error(kInterrupted) once a stop
  // is asked for.
  void For(std::size_t count, const std::function<void(std::size_t, int)>& task) const;

  // The same for pieces of up to `grain` numbers.
  void ForPieces(Range all, std::size_t grain, const std::function<void(Range, int)>& task) const;

  // Tells the trace, if there is one, how much memory the last loop read and wrote.
  void NoteBytes(std::uint64_t bytes) const;

  void ThrowIfStopped() const;

 private:
  struct Loop;

  // No cache line is written by every thread in every loop.
  struct alignas(kLanes) Queue {
    std::atomic<std::size_t> next = 0;
    std::size_t end = 0;
    std::atomic<bool> helping = false;  // its thread may be looking at loop_
  };

  void RunLoop(std::size_t count, const std::function<void(std::size_t, int)>& task) const;
  void WorkOn(Loop& loop, int thread) const;
  void StandBy(int thread) const;

  int threads_;
  const std::atomic<bool>* stop_;
  TaskTrace* trace_;

  mutable std::vector<Queue> queues_;  // by thread
  mutable std::atomic<bool> in_job_ = false;
  mutable std::atomic<Loop*> loop_ = nullptr;
  mutable std::atomic<std::uint64_t> loops_begun_ = 0;
  mutable SpinThenWait work_offered_, help_ended_;
};

// For reading whole tables on those threads, outside a job. They outlive it.
Runner RunnerOn(const Workers& workers);

}  // namespace awari
