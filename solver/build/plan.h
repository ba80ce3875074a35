// What tables will cost, worked out before any of it is spent.
#pragma once

#include <cstdint>
#include <vector>

#include "db/table.h"
#include "solver/schedule/resources.h"

namespace awari {

struct TablePlan {
  TableId id;
  std::uint64_t memory_bytes = 0;      // of each rank; above the cap if the table cannot keep to it
  std::uint64_t arena_bytes = 0;       // the part of that which holds matrices
  std::uint64_t scratch_bytes = 0;     // of all ranks, for what does not fit the memory
  std::uint64_t checkpoint_bytes = 0;  // beside it, if the table takes long enough for one
  std::uint64_t disk_bytes = 0;        // of the finished file: an estimate on the high side
  double seconds = 0;                  // an estimate
};

// `slowness` scales the time from that of the machine in docs/performance.md.
TablePlan PlanTable(TableId id, const Resources& resources, double slowness = 1);

// This machine's, from solving a few small tables. Takes about half a second.
double MeasureSlowness();

// The tables that a build up to `stones` makes, smallest first: all of them, except that the full
// game never has 47 stones on the board.
std::vector<TableId> TablesUpTo(Rules rules, int stones);

struct BuildPlan {
  Resources resources;
  std::vector<TablePlan> tables;

  // The most that any table needs.
  std::uint64_t MemoryBytes() const;
  std::uint64_t ScratchBytes() const;  // with its checkpoint
  // Of all together.
  std::uint64_t DiskBytes() const;
  double Seconds() const;
};

BuildPlan PlanBuild(const std::vector<TableId>& tables, const Resources& resources,
                    double slowness = 1);

}  // namespace awari
