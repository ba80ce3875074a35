#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "solver/storage/buffer.h"

namespace awari {

// One stretch of bytes for, or from, each rank.
using Messages = std::vector<std::span<Cell>>;

// Memory for those.
class RankBuffers {
 public:
  // Makes room for messages of these sizes, with unspecified contents.
  void Resize(const std::vector<std::uint64_t>& bytes) {
    Cell* next = buffer_.Fit(std::reduce(bytes.begin(), bytes.end()));
    messages_.clear();
    for (const std::uint64_t size : bytes) {
      messages_.emplace_back(next, size);
      next += size;
    }
  }

  const Messages& All() const { return messages_; }
  template <class Item = Cell>
  std::span<Item> Of(std::size_t rank) const {
    return {reinterpret_cast<Item*>(messages_[rank].data()), messages_[rank].size() / sizeof(Item)};
  }

 private:
  Buffer buffer_;
  Messages messages_;
};

}  // namespace awari
