#pragma once

#include <cstddef>

namespace awari {

// How finely work is cut. Tables do not depend on it, so tests make it small enough for a small
// table to have many tiles and batches.
struct Grain {
  std::size_t threads = 1;        // that it is cut for
  std::size_t tile_lines = 8192;  // at most; a tile should fit in a core's own cache
  std::size_t thread_bytes = std::size_t{4} << 20;

  // What a rank has in hand at a time, unless one strip needs more.
  std::size_t BatchBytes() const { return threads * thread_bytes; }
};

}  // namespace awari
