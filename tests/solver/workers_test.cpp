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
