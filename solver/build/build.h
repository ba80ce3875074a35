#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "awari/error.h"
#include "db/file.h"
#include "solver/build/plan.h"
#include "solver/report.h"

namespace awari {

class Communicator;
struct TaskTrace;

// All smaller tables take 106 MiB, and a packed probe's search ends wherever it reaches one.
inline constexpr int kLeastStonesWorthPacking = 21;

struct BuildProgress {
  TableId table;
  Stage stage = Stage::kPlans;
  int sweeps = 0;          // finished for this table
  double boards_done = 0;  // by the whole build; within a table, an estimate
  double share_done = 0;   // of the whole build's expected time
};

// At the pace so far. Requires share_done > 0.
inline double SecondsLeft(double share_done, double seconds) {
  return seconds * std::max(0.0, 1 / share_done - 1);
}

struct BuildOptions {
  std::filesystem::path folder;
  Rules rules = Rules::kAwari;
  int stones = 0;
  int threads = 0;                // 0: as many as are available
  std::uint64_t memory = 0;       // caps resident memory; 0: three quarters of what is available
  std::filesystem::path scratch;  // empty: inside the folder
  bool repair = false;            // first check every table, and build the damaged ones again
  // The tables are to be packed. So one that is packed already is made again only if another needs
  // it, to be built or packed.
  bool for_packing = false;
  // The least time between checkpoints. If it is not given, they are a minute or more apart and
  // take under a tenth of the time.
  std::optional<double> checkpoint_seconds;
  std::string instruction_set;  // empty: the best; the files are the same with any

  const std::atomic<bool>* stop = nullptr;
  const FileSystem* file_system = &RealFileSystem();  // of the tables and the folder's lock
  Communicator* communicator =
      nullptr;  // the ranks that share the build, all with the same options

  std::optional<Conditions> conditions;  // for the plan; empty: ConditionsOf these options
  std::optional<Grain> grain;            // empty: that which suits the threads
  TaskTrace* trace = nullptr;            // gets every task of the build

  // All optional, and called on the calling thread. What they throw ends the build cleanly.
  std::function<void(const Error&)> on_damage;    // found by `repair`, or in scratch data
  std::function<void(const BuildPlan&)> on_plan;  // of the tables to be made, before the first
  std::function<void(const BuildProgress&)> on_progress;  // often
  std::function<void(const TableReport&)> on_table;
};

// The threads and memory that those options come to. Every rank calls it.
Resources ResourcesOf(const BuildOptions& options);

// The tables that a build would make, without `repair`. Throws if one that is there cannot be used.
std::vector<TableId> MissingTables(const BuildOptions& options);

// Builds the tables of up to options.stones stones that the folder lacks, making the folder if need
// be. However it ends, finished tables stay whole, and calling it again goes on. Throws Error.
void BuildTables(const BuildOptions& options);

}  // namespace awari
