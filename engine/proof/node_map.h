#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "indexer/index.h"
#include "probe/root/board_hash.h"

namespace awari {

// The same for no two boards or flags, and never 0.
constexpr std::uint64_t ExactKey(const Board& board, bool flag, bool other_flag = false) {
  return (BoardIndex(board) + 1) << 8 | board.Stones() << 2 | flag << 1 | other_flag;
}

// A map from ExactKey that loses nothing. The standard's takes a cache miss more for each lookup,
// and twice the memory.
template <typename Value>
class NodeMap {
 public:
  // At most, while it grows.
  static constexpr std::size_t kBytesAnEntry = 4 * sizeof(std::pair<std::uint64_t, Value>);

  std::size_t Size() const { return size_; }
  void Clear() { *this = {}; }

  // Adds a default value if there is none. The reference holds until the next call.
  Value& operator[](std::uint64_t key) {
    if (4 * size_ >= 3 * slots_.size()) {
      for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
        if (slot.first != 0) SlotOf(slot.first) = slot;
      }
    }
    Slot& slot = SlotOf(key);
    size_ += std::exchange(slot.first, key) == 0 ? 1 : 0;
    return slot.second;
  }

 private:
  using Slot = std::pair<std::uint64_t, Value>;

  Slot& SlotOf(std::uint64_t key) {
    for (std::uint64_t at = Scramble(key);; ++at) {
      Slot& slot = slots_[at & (slots_.size() - 1)];
      if (slot.first == key || slot.first == 0) return slot;
    }
  }

  std::vector<Slot> slots_ = std::vector<Slot>(16);
  std::size_t size_ = 0;
};

}  // namespace awari
