#include "solver/build/plan.h"

#include <algorithm>
#include <ctime>

#include "db/folder.h"
#include "solver/build/checkpoint.h"
#include "solver/build/on_demand_tables.h"
#include "solver/schedule/placement.h"

namespace awari {
namespace {

// Fitted to the measurements of docs/performance.md.
constexpr double kThreadNsABoard = 20;
constexpr double kScratchFactor = 2.6;  // with everything on scratch that the page cache holds
constexpr double kBoundsFactor = 3.1;
constexpr double kRankFactor = 1.5;
constexpr double kSmallTablesSeconds = 0.25;

double BitsAValue(int stones) { return 4.1 + 0.025 * std::max(0, stones - 24); }

}  // namespace

TablePlan PlanTable(TableId id, const Resources& resources, double slowness) {
  TablePlan plan{id};
  const auto boards = static_cast<double>(BoardCount(id.stones));
  const auto planes = static_cast<double>(PlanesOf(id.rules).size());
  double on_scratch = 0;
  for (const std::vector<Plane>& group : PlaneGroupsOf(id.rules)) {
    const Placement placement = Place(id.stones, group, resources);
    plan.memory_bytes = std::max(plan.memory_bytes, placement.memory_bytes);
    plan.arena_bytes = std::max(plan.arena_bytes, placement.arena_bytes);
    plan.scratch_bytes = std::max(plan.scratch_bytes, placement.scratch_bytes * resources.ranks);
    on_scratch = static_cast<double>(plan.scratch_bytes) / (2 * boards * group.size());
  }
  plan.disk_bytes = static_cast<std::uint64_t>(boards * planes * BitsAValue(id.stones) / 8) + 16384;

  const double ns = kThreadNsABoard / (resources.threads * resources.ranks) *
                    (1 + (kScratchFactor - 1) * std::min(1.0, on_scratch)) *
                    (planes > 1 ? kBoundsFactor : 1) * (resources.ranks > 1 ? kRankFactor : 1);
  plan.seconds = boards * ns * slowness / 1e9;
  if (plan.seconds > CheckpointPolicy().interval_seconds / 2) {
    plan.checkpoint_bytes = Checkpoint::Bytes(id);
  }
  return plan;
}

double MeasureSlowness() {
  const std::clock_t start = std::clock();
  OnDemandTables().Get({Rules::kAwari, kMaxSmallStones - 1});
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / kSmallTablesSeconds;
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

std::uint64_t BuildPlan::ScratchBytes() const {
  std::uint64_t most = 0;
  for (const TablePlan& table : tables) {
    most = std::max(most, table.scratch_bytes + table.checkpoint_bytes);
  }
  return most;
}

std::uint64_t BuildPlan::DiskBytes() const {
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
                    double slowness) {
  BuildPlan plan{resources};
  for (const TableId id : tables) plan.tables.push_back(PlanTable(id, resources, slowness));
  return plan;
}

}  // namespace awari
