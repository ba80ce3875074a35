#include "cli/build_json.h"

#include <nlohmann/json.hpp>

#include "cli/output.h"
#include "game/rule_names.h"
#include "indexer/index.h"
#include "solver/build/capacity_check.h"

namespace awari {
namespace {

using BuildObject = nlohmann::ordered_json;

void PrintObject(const BuildObject& object) {
  Print("{}\n", object.dump(-1, ' ', false, BuildObject::error_handler_t::replace));
  FlushOutput();
}

BuildObject NeedsOf(const BuildPlan& plan, const Capacity& capacity, bool fits) {
  return {{"seconds", plan.Seconds()},
          {"memory", plan.MemoryBytes()},
          {"disk", capacity.DiskBytes(plan)},
          {"scratch", plan.ScratchBytes()},
          {"fits", fits}};
}

BuildObject PlanObject(const BuildOptions& options, const BuildPlan& plan) {
  const Capacity capacity(options);
  const std::optional<Error> refusal = capacity.Refusal(plan);
  BuildObject object = {{"rules", RulesName(options.rules)},
                        {"threads", plan.resources.threads},
                        {"ranks", plan.resources.ranks},
                        {"memory_cap", plan.resources.memory}};
  object.update(NeedsOf(plan, capacity, !refusal));
  object["refusal"] = refusal ? BuildObject(refusal->what()) : BuildObject();
  object["tables"] = BuildObject::array();
  BuildPlan so_far{plan.resources};
  for (const TablePlan& table : plan.tables) {
    so_far.tables.push_back(table);
    const bool fits = table.memory_bytes <= plan.resources.memory && capacity.HasDiskFor(so_far);
    BuildObject entry = {{"stones", table.id.stones}, {"boards", BoardCount(table.id.stones)}};
    entry.update(NeedsOf({plan.resources, {table}}, capacity, fits));
    object["tables"].push_back(entry);
  }
  return object;
}

}  // namespace

void BuildJson::ShowPlan(const BuildOptions& options, const BuildPlan& plan) {
  clock_ = {};
  BuildObject object = {{"event", "plan"}};
  object.update(PlanObject(options, plan));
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
               {"seconds_left", progress.SecondsLeftAfter(seconds)}});
}

void BuildJson::ShowTable(const TableReport& report) {
  ++tables_;
  bytes_ += report.file_bytes;
  BuildObject stages;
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

void PrintBuildPlanAsJson(const BuildOptions& options, const BuildPlan& plan) {
  PrintObject(PlanObject(options, plan));
}

}  // namespace awari
