#include "solver/runtime/workers.h"

#include <omp.h>

#include <algorithm>
#include <exception>

#include "awari/error.h"

namespace awari {

struct Workers::Loop {
  std::size_t queues;  // in use
  const std::function<void(std::size_t, int)>& task;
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
    queues_[thread].helping = true;
    if (Loop* loop = loop_) WorkOn(*loop, thread);
    queues_[thread].helping = false;
    help_ended_.Ring();
  }
}

void Workers::WorkOn(Loop& loop, int thread) const {
  try {
    for (std::size_t step = 0; step < loop.queues; ++step) {
      Queue& queue = queues_[(thread + step) % loop.queues];
      while (queue.next.load(std::memory_order_relaxed) < queue.end) {
        if (loop.failed.load(std::memory_order_relaxed)) return;
        ThrowIfStopped();
        const std::size_t index = queue.next.fetch_add(1, std::memory_order_relaxed);
        if (index < queue.end) loop.task(index, thread);
      }
    }
  } catch (...) {
    if (!loop.failed.exchange(true)) loop.failure = std::current_exception();
  }
}

void Workers::RunLoop(std::size_t count, const std::function<void(std::size_t, int)>& task) const {
  Loop loop{std::min(count, queues_.size()), task};
  for (std::size_t index = 0; index < loop.queues; ++index) {
    queues_[index].next.store(count * index / loop.queues, std::memory_order_relaxed);
    queues_[index].end = count * (index + 1) / loop.queues;
  }
  if (count > 1) {
    loop_ = &loop;
    ++loops_begun_;
    work_offered_.Ring();
  }
  WorkOn(loop, 0);
  if (count > 1) {
    loop_ = nullptr;
    for (const Queue& queue : queues_) help_ended_.Await([&] { return !queue.helping; });
  }
  if (loop.failure) std::rethrow_exception(loop.failure);
}

void Workers::For(std::size_t count, const std::function<void(std::size_t, int)>& task) const {
  if (trace_ == nullptr) return RunLoop(count, task);
  TaskTrace::Loop& traced =
      trace_->loops.emplace_back(TaskTrace::Loop{ThreadSeconds() - trace_->last_loop_ended});
  traced.task_seconds.resize(count);
  RunLoop(count, [&](std::size_t index, int thread) {
    const double began = ThreadSeconds();
    task(index, thread);
    traced.task_seconds[index] = static_cast<float>(ThreadSeconds() - began);
  });
  trace_->last_loop_ended = ThreadSeconds();
}

void Workers::ForPieces(Range all, std::size_t grain,
                        const std::function<void(Range, int)>& task) const {
  grain = std::max<std::size_t>(grain, 1);
  For(PiecesOf(all.Size(), grain),
      [&](std::size_t piece, int thread) { task(all.Piece(piece, grain), thread); });
}

void Workers::NoteBytes(std::uint64_t bytes) const {
  if (trace_ != nullptr) trace_->loops.back().bytes = bytes;
}

Runner RunnerOn(const Workers& workers) {
  return {.for_each = [&](std::size_t count, const std::function<void(std::size_t)>& task) {
    workers.Run([&] { workers.For(count, [&](std::size_t index, int) { task(index); }); });
  }};
}

}  // namespace awari
