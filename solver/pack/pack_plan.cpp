#include "pack/pack_plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "db/layout_2.h"
#include "db/process.h"
#include "game/rule_names.h"
#include "pack/weights.h"
#include "solver/build/capacity_check.h"
#include "solver/runtime/disks.h"

namespace awari {
namespace {

// All that packing tables of up to that many stones needs outside the arena.
std::uint64_t BytesBesideArena(TableId id, const Resources& resources) {
  constexpr std::uint64_t kProgram = 18 << 20;
  constexpr std::uint64_t kThread = 1 << 20;
  constexpr std::uint64_t kHeaderPlane = 256 << 10;
  constexpr std::uint64_t kEncodedPart = kPartValues / 2;
  const std::uint64_t parts =
      std::min<std::uint64_t>(2 * resources.GetGrain().BatchParts(),
                              SplitGrid(id, kPartValues, Form::kPacked).CountInPlane());
  // Each thread reads rows of the plain table and of the smaller ones.
  const std::uint64_t rows = 3 * HalfCount(id.stones);
  return kProgram + Geometry::MostBytes(id.stones) +
         SampleCount(id.stones) * (sizeof(BoardSample) + sizeof(std::uint16_t)) +
         PlanesOf(id.rules).size() * kHeaderPlane * id.stones + parts * kEncodedPart +
         resources.threads * (kThread + rows);
}

// Of all planes, a little more than the large tables take.
double PackedBitsABoard(Rules rules) {
  return rules == Rules::kOware ? 2.45 : rules == Rules::kZodi ? 1.05 : 1;
}

PackStep PlanStep(const PackOptions& options, TableId id, const Resources& resources,
                  double slowness) {
  // Nanoseconds of one thread on the machine of docs/performance.md.
  constexpr double kToLoadABoard = 3.5;
  constexpr double kToEncodeABoard = 5.0;
  constexpr double kToDecodeABoard = 1.3;
  constexpr double kToCheckAPlainBoard = 1;
  constexpr double kToFitASample = 140;
  constexpr double kToProbeTheSample = 1e8;
  constexpr int kMostFittingThreads = 4;

  PackStep step{.id = id, .packed_already = HasTable(options.folder, id, Form::kPacked)};
  std::error_code not_built_yet;
  step.plain_bytes = std::filesystem::file_size(TablePath(options.folder, id), not_built_yet);
  if (not_built_yet) step.plain_bytes = PlanTable(id, resources).disk_bytes;
  const Predictor predictor(id.stones);
  const std::size_t planes = PlanesOf(id.rules).size();
  step.packed_bytes =
      planes * (std::span(predictor.weights).size_bytes() + predictor.lists.size()) +
      static_cast<std::uint64_t>(static_cast<double>(BoardCount(id.stones)) *
                                 PackedBitsABoard(id.rules) / 8);

  const auto stored = static_cast<double>(StoredBoards::Before(id.stones, id.stones + 1));
  const auto seconds = [&](double nanoseconds, int threads) {
    return nanoseconds * static_cast<double>(planes) * slowness / 1e9 / threads;
  };
  step.stage_seconds = {seconds(stored * kToLoadABoard, resources.threads),
                        seconds(static_cast<double>(FittingWork(id.stones)) * kToFitASample,
                                std::min(resources.threads, kMostFittingThreads)),
                        seconds(stored * (kToLoadABoard + kToEncodeABoard), resources.threads),
                        seconds(stored * kToDecodeABoard + kToProbeTheSample, resources.threads)};
  if (options.remove)
    step.stage_seconds.back() += seconds(
        static_cast<double>(BoardCount(id.stones)) * kToCheckAPlainBoard, resources.threads);
  if (step.packed_already) std::fill(step.stage_seconds.begin(), step.stage_seconds.end() - 1, 0);
  return step;
}

std::vector<TableId> TablesToPackAfter(const PackOptions& options,
                                       const std::vector<TableId>& built) {
  std::vector<TableId> tables;
  for (TableId id{options.rules, options.min_stones.value_or(0)}; id.stones <= options.stones;
       ++id.stones) {
    const bool wanted = options.min_stones || id.stones >= kLeastStonesWorthPacking ||
                        HasTable(options.folder, id, Form::kPacked);
    if (wanted && (HasTable(options.folder, id) || std::ranges::count(built, id) > 0))
      tables.push_back(id);
  }
  return tables;
}

}  // namespace

double PackStep::Seconds() const { return std::reduce(stage_seconds.begin(), stage_seconds.end()); }

double PackPlan::Seconds() const {
  double total = 0;
  for (const PackStep& step : steps) total += step.Seconds();
  return total;
}

void RequireTablesToPack(const PackOptions& options, bool stones_were_named) {
  if (ListTables(options.folder, options.rules).empty()) {
    throw Error(ErrorCode::kMissingTable,
                fmt::format("{} has no {} tables to pack. `awari build` makes them.",
                            options.folder.string(), RulesName(options.rules)));
  }
  const TableId largest{options.rules, options.stones};
  if (stones_were_named && !FindTable(options.folder, largest))
    throw MissingTableError(options.folder, largest);
}

std::vector<TableId> TablesToPack(const PackOptions& options) {
  std::vector<TableId> tables = TablesToPackAfter(options, {});
  for (const TableId id : tables) {
    const TableReader opened(options.folder, id);
    if (HasTable(options.folder, id, Form::kPacked)) continue;
    for (int captured = kLeastCapture; captured <= std::min(id.stones, kMostCapture); ++captured) {
      const TableId smaller{id.rules, id.stones - captured};
      if (HasTable(options.folder, smaller)) continue;
      throw Error(
          ErrorCode::kMissingTable,
          fmt::format("{}: missing, and packing {} stones needs it plain. `awari build --rules {} "
                      "--stones {}` on this folder makes all that is needed, and with --pack does "
                      "the packing too.",
                      TablePath(options.folder, smaller).string(), id.stones, RulesName(id.rules),
                      tables.back().stones));
    }
  }
  return tables;
}

PackPlan PlanPacking(const PackOptions& options, const std::vector<TableId>& tables,
                     double slowness) {
  PackPlan plan{
      ResourcesOf({.threads = options.threads, .memory = options.memory, .grain = options.grain})};
  if (tables.empty()) return plan;
  std::uint64_t least = 0;
  std::uint64_t most = 0;
  std::int64_t growth = 0;
  for (auto id = tables.rbegin(); id != tables.rend(); ++id) {
    const PackStep& step =
        plan.steps.emplace_back(PlanStep(options, *id, plan.resources, slowness));
    least = std::max(least, BandFeed::LeastBytes(id->stones));
    most = std::max(most, BandFeed::MostBytes(id->stones));
    if (!step.packed_already) growth += static_cast<std::int64_t>(step.packed_bytes);
    plan.disk_bytes = std::max(static_cast<std::int64_t>(plan.disk_bytes), growth);
    if (options.remove) growth -= static_cast<std::int64_t>(step.plain_bytes);
  }
  // The arena is resident a huge page at a time.
  const std::uint64_t beside = BytesBesideArena(tables.back(), plan.resources) + kHugePage;
  plan.arena_bytes =
      std::clamp(plan.resources.memory - std::min(plan.resources.memory, beside), least, most);
  plan.memory_bytes = beside + plan.arena_bytes;
  return plan;
}

PackOptions PackingAfter(const BuildOptions& build) {
  return {.folder = build.folder,
          .rules = build.rules,
          .stones = build.stones,
          .remove = true,
          .threads = build.threads,
          .memory = build.memory,
          .instruction_set = build.instruction_set,
          .stop = build.stop,
          .file_system = build.file_system,
          .grain = build.grain};
}

PackPlan PlanPackingAfter(const BuildOptions& build, const BuildPlan& plan, double slowness) {
  std::vector<TableId> built(plan.tables.size());
  std::ranges::transform(plan.tables, built.begin(), &TablePlan::id);
  const PackOptions options = PackingAfter(build);
  PackPlan packing = PlanPacking(options, TablesToPackAfter(options, built), slowness);
  packing.unbuilt_bytes = plan.TableBytes();
  return packing;
}

void RequireRoomToPackAfter(const BuildOptions& build, const BuildPlan& plan) {
  if (!build.for_packing) return;
  const std::optional<Error> refusal =
      RefusalOf(PackingAfter(build), PlanPackingAfter(build, plan));
  if (refusal) throw Error(*refusal);
}

std::optional<Error> RefusalOf(const PackOptions& options, const PackPlan& plan) {
  if (plan.memory_bytes > plan.resources.memory) {
    return RefusalOfMemory(plan.steps.front().id.stones, plan.memory_bytes, plan.resources, "pack");
  }
  return RefusalOfDisk(options.folder, plan.unbuilt_bytes + plan.disk_bytes,
                       FreeBytes(options.folder),
                       options.remove ? "or move some tables to another disk" : "or use --remove");
}

}  // namespace awari
