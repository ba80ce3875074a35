#include "cli/build_json.h"

#include "cli/pack_display.h"
#include "db/folder.h"
#include "game/rule_names.h"
#include "indexer/index.h"
#include "pack/pack_plan.h"
#include "solver/build/capacity_check.h"

namespace awari {
namespace {

JsonObject NeedsOf(const BuildPlan& plan, const Capacity& capacity, bool fits) {
  return {{"seconds", plan.Seconds()},
          {"memory", plan.MemoryBytes()},
          {"disk", capacity.DiskBytes(plan)},
          {"scratch", plan.ScratchBytes()},
          {"fits", fits}};
}

}  // namespace

JsonObject BuildPlanObject(const BuildOptions& options, const BuildPlan& plan, double slowness) {
  const Capacity capacity(options);
  const std::optional<Error> refusal = capacity.Refusal(plan);
  JsonObject object = {{"rules", RulesName(options.rules)},
                       {"threads", plan.resources.threads},
                       {"ranks", plan.resources.ranks},
                       {"memory_cap", plan.resources.memory}};
  object.update(NeedsOf(plan, capacity, !refusal));
  object["refusal"] = refusal ? JsonObject(refusal->what()) : JsonObject();
  object["tables"] = JsonObject::array();
  BuildPlan so_far{plan.resources};
  for (const TablePlan& table : plan.tables) {
    so_far.tables.push_back(table);
    const bool fits = table.memory_bytes <= plan.resources.memory && capacity.HasDiskFor(so_far);
    JsonObject entry = {{"stones", table.id.stones}, {"boards", BoardCount(table.id.stones)}};
    entry.update(NeedsOf({plan.resources, {table}}, capacity, fits));
    entry["packed"] = HasTable(options.folder, table.id, Form::kPacked);
    object["tables"].push_back(entry);
  }
  if (options.for_packing)
    object["pack"] =
        PackPlanObject(PackingAfter(options), PlanPackingAfter(options, plan, slowness));
  return object;
}

void BuildJson::ShowPlan(const BuildOptions& options, const BuildPlan& plan) {
  clock_ = {};
  JsonObject object = {{"event", "plan"}};
  object.update(BuildPlanObject(options, plan));
  PrintObject(object);
}

void BuildJson::ShowProgress(const BuildProgress& progress) {
  const double seconds = clock_.Seconds();
  if (seconds < last_shown_ + 1 || progress.share_done <= 0) return;
  last_shown_ = seconds;
  PrintObject({{"event", "progress"},
               {"stones", progress.table.stones},
               {"stage", StageName(progress.stage)},
               {"sweeps", progress.sweeps},
               {"done", progress.share_done},
               {"seconds", seconds},
               {"seconds_left", SecondsLeft(progress.share_done, seconds)}});
}

void BuildJson::ShowTable(const TableReport& report) {
  ++tables_;
  bytes_ += report.file_bytes;
  JsonObject stages;
  for (std::size_t stage = 0; stage < kStageNames.size(); ++stage) {
    stages[std::string(kStageNames[stage])] = report.stage_seconds[stage];
  }
  PrintObject({{"event", "table"},
               {"stones", report.id.stones},
               {"boards", BoardCount(report.id.stones)},
               {"bytes", report.file_bytes},
               {"seconds", report.Seconds()},
               {"stage_seconds", stages},
               {"sweeps", report.sweeps},
               {"floor_bytes", report.floor_bytes},
               {"scratch_bytes", report.scratch_bytes},
               {"sent_bytes", report.sent_bytes},
               {"from_checkpoint", report.restored_bytes > 0}});
}

void BuildJson::ShowDamage(const Error& error) {
  PrintObject({{"event", "damage"}, {"message", error.what()}});
}

void BuildJson::PrintSummary(const BuildOptions& /*options*/) const {
  PrintObject(
      {{"event", "done"}, {"tables", tables_}, {"bytes", bytes_}, {"seconds", clock_.Seconds()}});
}

}  // namespace awari
