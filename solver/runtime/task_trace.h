#pragma once

#include <cstdint>
#include <vector>

#include "solver/runtime/stopwatch.h"

namespace awari {

// A record of every loop that some Workers run, from which a benchmark can model more cores. The
// tasks of a loop depend on all that came before the loop, and not on each other.
struct TaskTrace {
  struct Loop {
    double serial_seconds = 0;  // of the first thread alone, since the loop before
    std::vector<float> task_seconds;
    std::uint64_t bytes = 0;  // read and written by its tasks, as if nothing stayed in a cache
  };

  std::vector<Loop> loops;
  Stopwatch since_last_loop;
};

}  // namespace awari
