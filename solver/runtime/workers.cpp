#include "solver/runtime/workers.h"

#include <omp.h>

#include <algorithm>
#include <exception>

#include "awari/error.h"
#include "solver/cells.h"

namespace awari {

struct Workers::Loop {
  std::size_t count;
  const std::function<void(std::size_t, int)>& task;
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> failed = false;
  std::exception_ptr failure;
};

void Workers::ThrowIfStopped() const {
  if (stop_ == nullptr || !stop_->load(std::memory_order_relaxed)) return;
  throw Error(ErrorCode::kInterrupted,
              "stopped. Finished tables are kept; run the same command to go on.");
}

void Workers::Run(const std::function<void()>& job) const {
  std::exception_ptr failure;
  in_job_ = true;
#pragma omp parallel num_threads(threads_)
  if (omp_get_thread_num() == 0) {
    try {
      job();
    } catch (...) {
      failure = std::current_exception();
    }
    in_job_ = false;
    work_offered_.Ring();
  } else {
    StandBy(omp_get_thread_num());
  }
  if (failure) std::rethrow_exception(failure);
}

void Workers::StandBy(int thread) const {
  for (std::uint64_t seen = 0; in_job_;) {
    work_offered_.Await([&] { return loops_begun_ != seen || !in_job_; });
    seen = loops_begun_;
    ++helping_;
    if (Loop* loop = loop_) WorkOn(*loop, thread);
    if (--helping_ == 0) help_ended_.Ring();
  }
}

void Workers::WorkOn(Loop& loop, int thread) const {
  try {
    while (!loop.failed.load(std::memory_order_relaxed)) {
      ThrowIfStopped();
      const std::size_t index = loop.next.fetch_add(1, std::memory_order_relaxed);
      if (index >= loop.count) break;
      loop.task(index, thread);
    }
  } catch (...) {
    if (!loop.failed.exchange(true)) loop.failure = std::current_exception();
  }
}

void Workers::For(std::size_t count, const std::function<void(std::size_t, int)>& task) const {
  Loop loop{count, task};
  if (count > 1) {
    loop_ = &loop;
    ++loops_begun_;
    work_offered_.Ring();
  }
  WorkOn(loop, 0);
  loop_ = nullptr;
  help_ended_.Await([&] { return helping_ == 0; });
  if (loop.failure) std::rethrow_exception(loop.failure);
}

void Workers::ForRanges(std::size_t count, std::size_t grain,
                        const std::function<void(std::size_t, std::size_t, int)>& task) const {
  grain = std::max<std::size_t>(grain, 1);
  For(PiecesOf(count, grain), [&](std::size_t range, int thread) {
    task(range * grain, std::min(count, (range + 1) * grain), thread);
  });
}

Runner RunnerOn(const Workers& workers) {
  return {.for_each = [&](std::size_t count, const std::function<void(std::size_t)>& task) {
    workers.Run([&] { workers.For(count, [&](std::size_t index, int) { task(index); }); });
  }};
}

}  // namespace awari
