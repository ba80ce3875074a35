#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "db/format.h"

namespace awari {

using Block = std::array<std::int8_t, kBlockValues>;

// The most recently used decoded blocks, in a bounded number of bytes. Thread-safe.
//
// A key belongs to one small set of places, and each set has a lock of its own, so threads meet
// only when they want nearly the same block.
class BlockCache {
 public:
  // Holds at least one set, however few the bytes.
  explicit BlockCache(std::uint64_t bytes);

  // Calls `read(block)`, under the set's lock, if the cache has that key.
  template <class Read>
  bool Find(std::uint64_t key, const Read& read) {
    Set& set = SetOf(key);
    const std::lock_guard lock(set.mutex);
    if (!set.MoveToFront(key)) return false;
    read(*set.places.front().block);
    return true;
  }

  void Insert(std::uint64_t key, const Block& block);

 private:
  static constexpr std::size_t kSetBlocks = 4;

  struct Place {
    std::uint64_t key = 0;
    std::unique_ptr<Block> block;  // null until the place is first used
  };

  struct alignas(64) Set {
    bool MoveToFront(std::uint64_t key);

    std::mutex mutex;
    std::array<Place, kSetBlocks> places;  // most recently used first
  };

  Set& SetOf(std::uint64_t key);

  std::vector<Set> sets_;
};

}  // namespace awari
