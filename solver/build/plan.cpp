#include "solver/build/plan.h"

#include <algorithm>
#include <limits>

#include "db/folder.h"
#include "solver/build/checkpoint.h"
#include "solver/build/on_demand_tables.h"
#include "solver/build/time_model.h"
#include "solver/schedule/placement.h"

namespace awari {
namespace {

constexpr double kSmallTablesSeconds = 0.0265;  // on the machine of docs/performance.md

double BitsAValue(int stones) { return 4.1 + 0.025 * std::max(0, stones - 24); }

}  // namespace

TablePlan PlanTable(TableId id, const Resources& resources, const Conditions& conditions) {
  TablePlan plan{id};
  Resources without_scratch = resources;
  without_scratch.memory = UINT64_MAX;
  const double plane_bytes = static_cast<double>(BoardCount(id.stones)) * BitsAValue(id.stones) / 8;
  Conditions usual_cores = conditions;
  usual_cores.slowness = 1;
  double usual_seconds = 0;  // which a dry run and the build agree on
  for (const std::vector<Plane>& planes : PlaneGroupsOf(id.rules)) {
    const Placement placement =
        Place(id.stones, planes, conditions.scratch_is_memory ? without_scratch : resources);
    const double file_bytes = plane_bytes * static_cast<double>(planes.size());
    plan.memory_bytes = std::max(plan.memory_bytes, placement.memory_bytes);
    plan.arena_bytes = std::max(plan.arena_bytes, placement.arena_bytes);
    plan.scratch_bytes = std::max(plan.scratch_bytes, placement.scratch_bytes * resources.ranks);
    plan.disk_bytes += static_cast<std::uint64_t>(file_bytes) + 16384;
    plan.seconds += EstimateSeconds(placement, planes.size(), file_bytes, resources, conditions);
    usual_seconds += EstimateSeconds(placement, planes.size(), file_bytes, resources, usual_cores);
  }

  // A table that takes longer than this says gets a checkpoint only if there is then room for one.
  const CheckpointPolicy policy;
  const double interval = conditions.checkpoint_seconds.value_or(policy.interval_seconds);
  if (usual_seconds <= interval / 2) return plan;
  const std::uint64_t checkpoint = Checkpoint::Bytes(id);
  if (conditions.scratch_is_memory) {
    const std::uint64_t with_it = plan.memory_bytes + checkpoint / resources.ranks;
    plan.lacks_checkpoint = with_it > resources.memory && !conditions.checkpoint_seconds;
    if (plan.lacks_checkpoint) return plan;
    plan.memory_bytes = with_it;
  }
  plan.checkpoint_bytes = checkpoint;
  const double saving = static_cast<double>(checkpoint) / conditions.disk_speed / resources.ranks;
  if (plan.seconds > interval)
    plan.seconds *=
        1 + std::min(conditions.checkpoint_seconds ? 1 : policy.time_share, saving / interval);
  return plan;
}

// The best of a few, since the first pays for fresh memory and any may be interrupted.
double MeasureSlowness() {
  constexpr int kTrials = 5;
  constexpr int kStones = 13;
  double best = std::numeric_limits<double>::max();
  for (int trial = 0; trial < kTrials; ++trial) {
    const Stopwatch watch;
    OnDemandTables(1).Get({Rules::kAwari, kStones});
    best = std::min(best, watch.Seconds());
  }
  return best / kSmallTablesSeconds;
}

std::vector<TableId> TablesUpTo(Rules rules, int stones) {
  std::vector<TableId> tables;
  for (int count = 0; count <= stones; ++count) {
    if (stones != kMaxStones || count != kStonesOfNoFullGame) tables.push_back({rules, count});
  }
  return tables;
}

std::uint64_t BuildPlan::MemoryBytes() const {
  std::uint64_t most = 0;
  for (const TablePlan& table : tables) most = std::max(most, table.memory_bytes);
  return most;
}

// The scratch file keeps the largest size that it has had.
std::uint64_t BuildPlan::ScratchBytes() const {
  std::uint64_t file = 0;
  std::uint64_t most = 0;
  for (const TablePlan& table : tables) {
    file = std::max(file, table.scratch_bytes);
    most = std::max(most, file + table.checkpoint_bytes);
  }
  return most;
}

std::uint64_t BuildPlan::TableBytes() const {
  std::uint64_t total = 0;
  for (const TablePlan& table : tables) total += table.disk_bytes;
  return total;
}

double BuildPlan::Seconds() const {
  double total = 0;
  for (const TablePlan& table : tables) total += table.seconds;
  return total;
}

BuildPlan PlanBuild(const std::vector<TableId>& tables, const Resources& resources,
                    const Conditions& conditions) {
  BuildPlan plan{resources};
  for (const TableId id : tables) plan.tables.push_back(PlanTable(id, resources, conditions));
  return plan;
}

}  // namespace awari
