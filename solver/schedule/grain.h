#pragma once

#include <algorithm>
#include <cstddef>

namespace awari {

// How finely work is cut. Tables do not depend on it, so tests make it small enough for a small
// table to have many tiles and batches.
struct Grain {
  std::size_t threads = 1;                          // that it is cut for
  std::size_t tile_lines = 32768;                   // about the most
  std::size_t thread_bytes = std::size_t{4} << 20;  // of a batch of strips
  std::size_t thread_parts = 8;                     // of a batch of the file

  // The fewer tiles a strip has, the fewer cache lines two of them both read. But a tile should
  // stay in its thread's share of the cache, and a batch should have several for each thread.
  static Grain For(std::size_t threads) {
    Grain grain{threads};
    if (grain.ManyThreads()) {
      grain.tile_lines /= 2;
      grain.thread_bytes /= 2;
    }
    return grain;
  }

  bool ManyThreads() const { return threads > 4; }

  // How many of `count` small things to put in a task: `most`, unless that leaves threads idle.
  std::size_t TaskSize(std::size_t count, std::size_t least, std::size_t most) const {
    constexpr std::size_t kTasksAThread = 4;
    return std::clamp(count / (kTasksAThread * threads), least, std::max(least, most));
  }

  std::size_t BatchParts() const { return threads * thread_parts; }
  // What a rank has in hand at a time, unless one strip needs more.
  std::size_t BatchBytes() const { return threads * thread_bytes; }
};

}  // namespace awari
