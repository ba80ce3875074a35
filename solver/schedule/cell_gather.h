#pragma once

#include <array>
#include <mutex>
#include <span>
#include <vector>

#include "solver/schedule/table_state.h"
#include "solver/stages/change_log.h"

namespace awari {

// Reads and settles single cells in batches, which hides the wait for each, whether it is in
// memory, on scratch or with another rank. Every rank calls it.
class CellGather {
 public:
  using Lists = std::span<std::vector<Change>* const>;

  explicit CellGather(TableState& table) : table_(table) {}

  // Sets each `before` to what is stored.
  void Read(Lists lists) { Carry(lists, false); }
  // Applies the recurrence to each cell, given the best of its quiet moves in `after`. Sets
  // `before` and `after` to its worths. Of several for one cell, only one sees a change.
  void Settle(Lists lists) { Carry(lists, true); }

 private:
  void Carry(Lists lists, bool settle);
  void CarryAcrossRanks(Lists lists, bool settle);
  void Serve(std::span<Change> cells, bool settle, int thread);
  bool MayNeedFloor(const Change& cell) const;
  void PrefetchFloor(const Change& cell) const;
  void SetSettledWorth(Change& cell, int thread);
  void ServeFromScratch(Change& cell, bool settle);

  Split SplitOf(const Change& cell) const {
    return table_.Shape().SplitOf(cell.plane, cell.mover_stones);
  }
  std::size_t StripOf(const Change& cell) const {
    return table_.Mine().Local(cell.column / kLanes);
  }
  Range PageOf(const Change& cell) const;

  TableState& table_;
  bool prefetching_ = false;
  RankBuffers out_, in_;
  std::array<std::mutex, 256> page_locks_;  // by a page's number
};

}  // namespace awari
