#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "awari/bounds.h"
#include "db/table.h"
#include "indexer/index.h"

namespace awari {

// A table in memory. It never changes once other threads can see it.
class ResidentTable {
 public:
  explicit ResidentTable(std::shared_ptr<const MemoryTable> table) : table_(std::move(table)) {
    for (const Plane plane : kAllPlanes) {
      planes_[static_cast<int>(plane)] = (*table_)[StoredPlane(table_->id.rules, plane)].data();
    }
  }

  int At(Plane plane, std::uint64_t index) const { return planes_[static_cast<int>(plane)][index]; }

  Bounds At(const Board& board) const {
    const std::uint64_t index = BoardIndex(board);
    return Bounds::Of(At(Plane::kLower, index), At(Plane::kUpper, index), At(Plane::kValue, index));
  }

 private:
  std::shared_ptr<const MemoryTable> table_;
  std::array<const std::int8_t*, kAllPlanes.size()> planes_{};
};

}  // namespace awari
