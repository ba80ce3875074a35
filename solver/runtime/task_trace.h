#pragma once

#include <cstdint>
#include <ctime>
#include <vector>

namespace awari {

// The processor time of the calling thread. It leaves out waiting for a disk, and for other
// programs.
inline double ThreadSeconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

// A record of every loop that some Workers run, from which a benchmark can model more cores. The
// tasks of a loop depend on all that came before the loop, and not on each other. Times are
// those of ThreadSeconds.
struct TaskTrace {
  struct Loop {
    double serial_seconds = 0;  // of the first thread alone, since the loop before
    std::vector<float> task_seconds;
    std::uint64_t bytes = 0;  // read and written by its tasks, as if nothing stayed in a cache
  };

  std::vector<Loop> loops;
  double last_loop_ended = 0;
};

}  // namespace awari
