#include "web/shelf_json.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/shared_options.h"
#include "cli/table_json.h"
#include "db/folder.h"
#include "db/reader.h"
#include "game/rule_names.h"
#include "pack/pack_plan.h"
#include "solver/build/capacity_check.h"

namespace awari {
namespace {

// What `build --dry-run` says, with the packing added in. Null if no plan can be made, which is no
// reason to withhold the list of tables: the command itself will name the cause.
Json CostOfBuild(const std::filesystem::path& folder, Rules rules, int stones) try {
  static const double slowness = MeasureSlowness();
  const BuildOptions options{.folder = folder,
                             .rules = rules,
                             .stones = stones,
                             .for_packing = HasPackedTables(folder, rules)};
  Conditions conditions = ConditionsOf(options);
  conditions.slowness = slowness;
  const BuildPlan plan = PlanBuild(MissingTables(options), ResourcesOf(options), conditions);
  const PackPlan packing =
      options.for_packing ? PlanPackingAfter(options, plan, slowness) : PackPlan{};
  const Capacity capacity(options);
  std::optional<Error> refusal = capacity.Refusal(plan);
  if (!refusal && options.for_packing) refusal = RefusalOf(PackingAfter(options), packing);
  return {{"seconds", plan.Seconds() + packing.Seconds()},
          {"memory", std::max(plan.MemoryBytes(), packing.memory_bytes)},
          {"disk", capacity.DiskBytes(plan) + packing.disk_bytes},
          {"refusal", refusal ? Json(refusal->what()) : Json()}};
} catch (const Error&) {
  return nullptr;
}

}  // namespace

Json ShelfJson(const TableFolder& folder, Rules rules, int covered, bool with_cost) {
  Json tables = Json::array();
  bool damaged = false;
  for (const TableFile& file : ListTables(folder.path, rules)) {
    try {
      const TableReader table(file);
      tables.push_back(TableJson(table.Path(), table.Header()));
    } catch (const Error& error) {
      tables.push_back({{"stones", file.id.stones}, {"error", error.what()}});
      covered = std::min(covered, file.id.stones - 1);
      damaged = true;
    }
  }
  Json next;
  if (const int stones = covered + 1; stones <= kMaxStones) {
    next = {{"stones", stones},
            {"command", BuildCommandLine(folder.path, folder.is_named, rules, stones) +
                            (damaged ? " --repair" : "")}};
    // What a repair costs is known only when every table has been read.
    const bool can_plan = !damaged && !folder.path.empty();
    if (with_cost) next["cost"] = can_plan ? CostOfBuild(folder.path, rules, stones) : Json();
  }
  return {{"rules", RulesName(rules)},
          {"folder", folder.path.string()},
          {"tables", tables},
          {"covered", covered},
          {"next", next}};
}

}  // namespace awari
