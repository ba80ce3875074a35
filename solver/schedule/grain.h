#pragma once

#include <cstddef>

namespace awari {

// How finely work is cut. Tables do not depend on it, so tests make it small enough for a small
// table to have many tiles and batches.
struct Grain {
  std::size_t threads = 1;         // that it is cut for
  std::size_t tile_lines = 32768;  // at most
  std::size_t thread_bytes = std::size_t{4} << 20;

  // The fewer tiles a strip has, the fewer cache lines two of them both read. But a tile should
  // stay in its thread's share of the cache, and a batch should have several for each thread.
  static Grain For(std::size_t threads) {
    constexpr std::size_t kMostThreadsForLongTiles = 4;
    return {threads, threads <= kMostThreadsForLongTiles ? Grain().tile_lines : 8192};
  }

  // What a rank has in hand at a time, unless one strip needs more.
  std::size_t BatchBytes() const { return threads * thread_bytes; }
};

}  // namespace awari
