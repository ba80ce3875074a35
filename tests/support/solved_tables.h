#pragma once

#include <memory>

#include "db/table.h"
#include "probe/lookup/tablebase.h"
#include "solver/build/on_demand_tables.h"

namespace awari {

#ifdef NDEBUG
inline constexpr bool kOptimised = true;
#else
inline constexpr bool kOptimised = false;  // under a sanitizer, where exhaustive tests are smaller
#endif

// Solved on first use, once for the whole test program.
inline std::shared_ptr<const MemoryTable> SolvedTable(TableId id) {
  static OnDemandTables solved;
  return solved.Get(id);
}

// The tables of 0 to `stones` stones and no others.
inline Tablebase SolvedTables(Rules rules, int stones) {
  return Tablebase({.rules = rules, .supply = SolvedTable, .supplied_stones = stones});
}

}  // namespace awari
