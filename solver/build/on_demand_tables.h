#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <vector>

#include "db/table.h"

namespace awari {

// The most stones for which a table that a folder lacks is solved on the spot.
inline constexpr int kMaxSmallStones = 16;

// Tables solved in memory on first use, and kept. Thread-safe.
class OnDemandTables {
 public:
  // Requires id.stones <= kMaxSmallStones.
  std::shared_ptr<const MemoryTable> Get(TableId id);

 private:
  struct Shelf {
    std::mutex mutex;
    std::array<std::shared_ptr<const MemoryTable>, kMaxSmallStones + 1> tables;
  };

  static void Solve(TableId id, Shelf& shelf);

  std::array<Shelf, kAllRules.size()> shelves_;
};

}  // namespace awari
