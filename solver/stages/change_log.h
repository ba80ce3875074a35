#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <span>

#include "solver/cells.h"

namespace awari {

// A cell of a matrix of worths that has changed.
struct Change {
  std::uint32_t row;
  std::uint32_t column;
  std::uint8_t plane;
  std::uint8_t split;
  Cell before;
  Cell after;
};

// The changes whose consequences are still to be drawn, oldest first. Once it has overflowed it
// says only that there are many, and a sweep has to find them again.
class ChangeLog {
 public:
  explicit ChangeLog(std::size_t capacity) : capacity_(capacity), ring_(new Change[capacity]) {}

  void Clear() { taken_ = added_ = 0; }
  void MarkOverflowed() { added_ = taken_ + capacity_ + 1; }
  bool Overflowed() const { return Size() > capacity_; }
  std::size_t Size() const { return added_.load(std::memory_order_relaxed) - taken_; }

  // Adds make(0) … make(count - 1). Any number of threads may do so at once.
  template <class Make>
  void Add(std::size_t count, const Make& make) {
    if (count == 0) return;
    const std::size_t first = added_.fetch_add(count, std::memory_order_relaxed);
    if (first + count - taken_ > capacity_) return;
    for (std::size_t index = 0; index < count; ++index) {
      ring_[(first + index) % capacity_] = make(index);
    }
  }

  const Change& operator[](std::size_t index) const { return ring_[(taken_ + index) % capacity_]; }
  void DropOldest(std::size_t count) { taken_ += count; }

 private:
  std::size_t capacity_;
  std::unique_ptr<Change[]> ring_;
  std::size_t taken_ = 0;
  std::atomic<std::size_t> added_ = 0;
};

}  // namespace awari
