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

// All that is proved where an oware table has no bounds.
constexpr int WidestBound(Plane plane, int stones) {
  return plane == Plane::kLower ? -stones : stones;
}

// A table in memory. It never changes once other threads can see it.
class ResidentTable {
 public:
  explicit ResidentTable(std::shared_ptr<const MemoryTable> table) : table_(std::move(table)) {
    for (const Plane plane : kAllPlanes) {
      const std::vector<std::int8_t>& values = (*table_)[StoredPlane(table_->id.rules, plane)];
      planes_[static_cast<int>(plane)] = values.empty() ? nullptr : values.data();
    }
  }

  int At(Plane plane, std::uint64_t index) const {
    const std::int8_t* values = planes_[static_cast<int>(plane)];
    return values != nullptr ? values[index] : WidestBound(plane, table_->id.stones);
  }

  Bounds At(const Board& board) const {
    const std::uint64_t index = BoardIndex(board);
    return Bounds::Of(At(Plane::kLower, index), At(Plane::kUpper, index), At(Plane::kValue, index));
  }

 private:
  std::shared_ptr<const MemoryTable> table_;
  std::array<const std::int8_t*, kAllPlanes.size()> planes_{};
};

}  // namespace awari
