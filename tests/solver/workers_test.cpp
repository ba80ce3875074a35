#include "solver/runtime/workers.h"

#include <gtest/gtest.h>

#include <thread>

#include "awari/error.h"

namespace awari {
namespace {

TEST(Workers, EachLoopRunsEveryTaskOnceAndEndsAfterThem) {
  const Workers workers(4);
  std::vector<int> runs(7);
  workers.Run([&] {
    for (int loop = 1; loop <= 300; ++loop) {
      workers.For(runs.size(), [&](std::size_t index, int) { ++runs[index]; });
      ASSERT_EQ(runs, std::vector<int>(runs.size(), loop));
    }
  });
}

TEST(Workers, SleepingThreadsAreWokenToRunTasksSideBySide) {
  const Workers workers(3);
  std::atomic<int> threads_seen = 0;
  workers.Run([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
    workers.For(3, [&](std::size_t, int thread) {
      threads_seen |= 1 << thread;
      while (threads_seen != 0b111) std::this_thread::yield();
    });
  });
  EXPECT_EQ(threads_seen, 0b111);
}

TEST(Workers, ATraceHasEveryTaskOfEveryLoop) {
  TaskTrace trace;
  const Workers workers(2, nullptr, &trace);
  workers.Run([&] {
    workers.ForPieces({5, 15}, 4, [](Range piece, int) {
      const double until = ThreadSeconds() + (piece.first == 9 ? 1e-3 : 0);
      while (ThreadSeconds() < until) std::this_thread::yield();
    });
    workers.NoteBytes(77);
    workers.For(1, [](std::size_t, int) {});
  });
  ASSERT_EQ(trace.loops.size(), 2U);
  ASSERT_EQ(trace.loops[0].task_seconds.size(), 3U);
  EXPECT_GE(trace.loops[0].task_seconds[1], 1e-3F);
  EXPECT_EQ(trace.loops[0].bytes, 77U);
  EXPECT_EQ(trace.loops[1].bytes, 0U);
}

TEST(Workers, AFailureOrAStopEndsTheJob) {
  std::atomic<bool> stop = false;
  const Workers workers(2, &stop);
  const auto fail = [](std::size_t, int) { throw std::range_error("a task fails"); };
  EXPECT_THROW(workers.Run([&] { workers.For(100, fail); }), std::range_error);
  EXPECT_THROW(workers.Run([&] { workers.For(100, [&](std::size_t, int) { stop = true; }); }),
               Error);
}

}  // namespace
}  // namespace awari
