#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <memory>
#include <span>

#include "db/table.h"
#include "solver/cells.h"

namespace awari {

// A cell of a matrix of worths, and what it held before and after a step. The worklist also uses
// one to ask for a cell, and until that is settled `after` is the best of its quiet moves.
struct Change {
  std::uint32_t row;
  std::uint32_t column;
  Plane plane;
  std::uint8_t mover_stones;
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

  // Any number of threads may add at once.
  void Add(std::span<const Change> changes) {
    if (changes.empty()) return;
    const std::size_t first = added_.fetch_add(changes.size(), std::memory_order_relaxed);
    if (first + changes.size() - taken_ > capacity_) return;
    const std::size_t at = first % capacity_;
    const std::size_t before_the_end = std::min(changes.size(), capacity_ - at);
    std::ranges::copy(changes.first(before_the_end), &ring_[at]);
    std::ranges::copy(changes.subspan(before_the_end), &ring_[0]);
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
