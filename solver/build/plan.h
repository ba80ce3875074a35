// What tables will cost, worked out before any of it is spent.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "db/table.h"
#include "solver/schedule/resources.h"

namespace awari {

// What a plan depends on beside the threads and the memory cap.
struct Conditions {
  double slowness = 1;                  // of a core, against the machine of docs/performance.md
  double disk_speed = 2.0 * (1 << 30);  // bytes a second, of the scratch disk and of the tables'
  // What each rank has for itself and the page cache together. Scratch that fits the rest of it
  // does not wait for the disk.
  std::uint64_t free_memory = 0;
  bool scratch_is_memory = false;  // as on tmpfs, where nothing is gained by using it
  std::optional<double> checkpoint_seconds;
};

struct TablePlan {
  TableId id;
  std::uint64_t memory_bytes = 0;      // of each rank; above the cap if the table cannot keep to it
  std::uint64_t arena_bytes = 0;       // the part of that which holds matrices
  std::uint64_t scratch_bytes = 0;     // of all ranks, for what does not fit the memory
  std::uint64_t checkpoint_bytes = 0;  // beside it, if the table should take long enough for one
  std::uint64_t disk_bytes = 0;        // of the finished file: an estimate on the high side
  double seconds = 0;                  // an estimate
  bool lacks_checkpoint = false;       // that it should have, since its scratch is in memory
};

TablePlan PlanTable(TableId id, const Resources& resources, const Conditions& conditions = {});

// This machine's, from solving a few small tables. Takes about a sixth of a second.
double MeasureSlowness();

// The tables that a build up to `stones` makes, smallest first: all of them, except that the full
// game never has 47 stones on the board.
std::vector<TableId> TablesUpTo(Rules rules, int stones);

struct BuildPlan {
  Resources resources;
  std::vector<TablePlan> tables;

  // The most that any table needs.
  std::uint64_t MemoryBytes() const;
  std::uint64_t ScratchBytes() const;  // with a checkpoint
  // Of all together.
  std::uint64_t TableBytes() const;
  double Seconds() const;
};

BuildPlan PlanBuild(const std::vector<TableId>& tables, const Resources& resources,
                    const Conditions& conditions = {});

}  // namespace awari
