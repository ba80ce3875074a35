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
  // Tables this small have work for only a few threads.
  explicit OnDemandTables(int most_threads = 4) : most_threads_(most_threads) {}

  // Requires id.stones <= kMaxSmallStones.
  std::shared_ptr<const MemoryTable> Get(TableId id);

 private:
  struct Shelf {
    std::mutex mutex;
    std::array<std::shared_ptr<const MemoryTable>, kMaxSmallStones + 1> tables;
  };

  void Solve(TableId id, Shelf& shelf) const;

  int most_threads_;
  std::array<Shelf, kAllRules.size()> shelves_;
};

}  // namespace awari
