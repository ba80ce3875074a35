#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>

#include "awari/bounds.h"
#include "db/table.h"
#include "indexer/index.h"
#include "probe/lookup/folder_watch.h"
#include "probe/lookup/tablebase.h"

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

// The tables that are whole in memory: expanded from their plain files, or supplied. Thread-safe.
class ResidentTables {
 public:
  // Both outlive it.
  ResidentTables(const TablebaseOptions& options, FolderWatch& watch);

  int BudgetedStones() const { return budgeted_stones_; }
  bool Supplied(int stones) const { return options_.supply && stones <= options_.supplied_stones; }

  // The table in memory as it was last seen, or null.
  const ResidentTable* LastSeen(int stones) const {
    const Loaded* loaded = slots_[stones].resident.load(std::memory_order_acquire);
    return loaded != nullptr ? &loaded->table : nullptr;
  }

  // The same, but a table whose file has changed is given up first.
  const ResidentTable* Current(int stones) {
    std::atomic<const Loaded*>& resident = slots_[stones].resident;
    const Loaded* loaded = resident.load(std::memory_order_acquire);
    if (loaded == nullptr) return nullptr;
    if (!loaded->checksum || loaded->version == watch_.VersionOf(stones)) return &loaded->table;
    resident.compare_exchange_strong(loaded, nullptr);
    return nullptr;
  }

  // The same, but loaded now if memory is where it belongs.
  const ResidentTable* Load(int stones) {
    if (const ResidentTable* resident = Current(stones)) return resident;
    return stones <= budgeted_stones_ || Supplied(stones) ? LoadAfresh(stones) : nullptr;
  }

  // The one of those two that a probe should take.
  const ResidentTable* Use(int stones) {
    return options_.load_on_use ? Load(stones) : Current(stones);
  }

 private:
  struct Loaded {
    explicit Loaded(std::shared_ptr<const MemoryTable> values) : table(std::move(values)) {}

    ResidentTable table;
    std::optional<std::uint64_t> checksum;  // of its header; one that was supplied stays right
    std::atomic<FolderWatch::Version> version = FolderWatch::kAbsent;
  };

  struct Slot {
    std::atomic<const Loaded*> resident = nullptr;
    std::mutex loading;
    // Readers take no lock, so a table is never freed. A file that is rebuilt as it was finds its
    // values here, and only one with other values takes more memory.
    std::list<Loaded> kept;
  };

  const ResidentTable* LoadAfresh(int stones);
  // Null if the file has just gone.
  Loaded* Expand(Slot& slot, TableId id) const;

  const TablebaseOptions& options_;
  FolderWatch& watch_;
  int budgeted_stones_;
  std::array<Slot, kMaxStones + 1> slots_;
};

}  // namespace awari
