#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/store/store.h"

namespace awari {

struct CellRef {
  std::uint32_t row = 0;
  std::uint32_t column = 0;
  std::uint16_t matrix = 0;
  Cell cell = kNoMove;
};

// Reads and replaces single cells in batches, which hides the wait for each. Every rank calls it.
class CellGather {
 public:
  using Lists = std::span<std::vector<CellRef>* const>;

  explicit CellGather(Store& store) : store_(store), rows_(store.GetWorkers().Threads()) {}

  // Sets each `cell` to what is stored.
  void Read(Lists lists) { Carry(lists, false); }
  // Stores each `cell` and sets it to what was there. Of several for one place, only one gets the
  // old contents.
  void Swap(Lists lists) { Carry(lists, true); }

 private:
  void Carry(Lists lists, bool swap);
  void ServeThoseAtHand(std::span<CellRef> refs, bool swap);
  void ServeFromScratch(std::vector<CellRef*>& refs, bool swap);

  Store& store_;
  std::vector<Buffer> rows_;  // by thread
  std::vector<std::vector<CellRef>> by_owner_;
};

}  // namespace awari
