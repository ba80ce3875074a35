#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>

#include "solver/runtime/stopwatch.h"

namespace awari {

// Lets threads wait for a condition on atomics. A wait is usually over in microseconds, so it
// begins by spinning; but on a busy machine the awaited thread may need this very core, so it soon
// sleeps.
class SpinThenWait {
 public:
  template <class Condition>
  void Await(const Condition& holds) {
    if (holds()) return;
    constexpr double kSpinSeconds = 200e-6;
    for (const Stopwatch watch; watch.Seconds() < kSpinSeconds;) {
      if (holds()) return;
    }
    std::unique_lock lock(mutex_);
    ++sleepers_;
    rung_.wait(lock, holds);
    --sleepers_;
  }

  // After a sequentially consistent change to what a condition reads.
  void Ring() {
    if (sleepers_ == 0) return;
    const std::lock_guard lock(mutex_);
    rung_.notify_all();
  }

 private:
  std::mutex mutex_;
  std::condition_variable rung_;
  std::atomic<int> sleepers_ = 0;
};

}  // namespace awari
