#pragma once

#include <sched.h>

#include <array>
#include <cstddef>

namespace awari {

// One item for each processor, on cache lines of its own, so that running threads seldom share one.
// They still may: a thread can be moved at any time.
template <class Item>
class PerProcessor {
 public:
  static constexpr std::size_t kCount = 256;

  // The calling thread's item or, if `further` is not 0, one of those after it.
  Item& Local(std::size_t further = 0) {
    return items_[(static_cast<std::size_t>(sched_getcpu()) + further) % kCount];
  }

  auto begin() { return items_.begin(); }
  auto end() { return items_.end(); }

 private:
  struct alignas(64) Padded : Item {};

  std::array<Padded, kCount> items_;
};

}  // namespace awari
