#include "cli/build_runner.h"

#include "cli/build_display.h"
#include "cli/build_json.h"
#include "cli/pack_display.h"
#include "cli/run_shown.h"
#include "cli/shared_options.h"
#include "cli/signals.h"
#include "pack/pack_plan.h"
#include "solver/build/capacity_check.h"
#include "solver/build/missing_tables.h"
#include "solver/cluster/communicator.h"
#include "solver/kernels.h"

namespace awari {
namespace {

BuildOptions ReadBuildOptions(const Arguments& arguments) {
  const bool plans_all = arguments.Has("dry-run") && !arguments.Has("stones");
  BuildOptions options{
      .folder = FolderToWrite(arguments),
      .rules = ChosenRules(arguments),
      .stones = plans_all ? kMaxStones : arguments.RequiredCount("stones", 0, kMaxStones),
      .threads = arguments.Count("threads", 1, kMaxThreadsOption).value_or(0),
      .memory = ChosenMemoryCap(arguments),
      .scratch = arguments.Text("scratch").value_or(""),
      .repair = arguments.Has("repair"),
      .for_packing = arguments.Has("pack"),
      .instruction_set = arguments.Text("instruction-set").value_or(""),
  };
  if (const auto time = arguments.Time("checkpoint")) {
    options.checkpoint_seconds = std::chrono::duration<double>(*time).count();
  }
  return options;
}

// Everything on scratch is taken to reach a disk whose speed is given, whatever the page cache of
// this machine could hold.
Conditions ReadConditions(const Arguments& arguments, const BuildOptions& options) {
  Conditions conditions = ConditionsOf(options);
  if (const auto speed = arguments.Bytes("disk-speed")) {
    if (*speed == 0)
      throw Error(ErrorCode::kBadInput,
                  "--disk-speed cannot be 0. Give the bytes a second, such as 2G.");
    conditions.disk_speed = static_cast<double>(*speed);
    conditions.free_memory = 0;
  }
  return conditions;
}

void DryRun(const BuildOptions& options, const Resources& resources, Conditions conditions,
            bool json) {
  const std::vector<TableId> tables =
      options.repair ? TablesToRepair(options, Workers(resources.threads)) : MissingTables(options);
  if (!options.instruction_set.empty()) KernelsFor(options.instruction_set);  // throws if unknown
  if (!tables.empty()) conditions.slowness = MeasureSlowness();
  const BuildPlan plan = PlanBuild(tables, resources, conditions);
  if (json) return PrintObject(BuildPlanObject(options, plan, conditions.slowness));
  if (tables.empty()) {
    BuildDisplay(false).PrintSummary(options);
  } else {
    PrintBuildPlan(options, plan);
  }
  if (!options.for_packing) return;
  PrintPackPlan(PackingAfter(options), PlanPackingAfter(options, plan, conditions.slowness));
}

}  // namespace

ExitStatus RunBuild(const Arguments& arguments, Communicator* communicator) {
  BuildOptions options = ReadBuildOptions(arguments);
  options.communicator = communicator;
  const Conditions conditions = ReadConditions(arguments, options);
  const bool prints = communicator == nullptr || communicator->Leads();
  if (arguments.Has("dry-run")) {
    const Resources resources = ResourcesOf(options);
    if (prints) DryRun(options, resources, conditions, arguments.Has("json"));
    return ExitStatus::kDone;
  }

  options.conditions = conditions;
  options.stop = StopOnSignals();
  if (prints)
    options.on_plan = [&](const BuildPlan& plan) { RequireRoomToPackAfter(options, plan); };
  const bool json = arguments.Has("json");
  if (!prints) {
    BuildTables(options);
  } else if (json) {
    RunShown(BuildTables, options, BuildJson());
  } else {
    RunShown(BuildTables, options, BuildDisplay(arguments.Has("verbose")));
  }
  // Packing is one process's work.
  if (options.for_packing && prints) PackWithDisplay(PackingAfter(options), json);
  return ExitStatus::kDone;
}

Command DescribeBuild(ExitStatus (*run)(const Arguments&)) {
  return {
      .name = "build",
      .summary = "Solve and store the tables of up to N stones",
      .description =
          "Builds every table of 0 to N stones that the folder lacks. What does not fit in memory\n"
          "is streamed through scratch files. If it is stopped in any way, finished tables stay\n"
          "whole and the same command goes on.",
      .options =
          {{"stones", "N", "the largest table, 0 to 48"},
           {"threads", "T", "default: what the affinity mask and the CPU quota allow"},
           kMemoryCapOption,
           {"scratch", "DIR", "for scratch files and checkpoints (default: the table folder)"},
           {"repair", "", "first verify the tables, and rebuild the damaged ones"},
           {"pack", "", "then pack the tables and remove the plain ones, as 'pack --remove' does"},
           {"dry-run", "", "only print what each table would cost (N defaults to 48)"},
           {"disk-speed", "SIZE",
            "bytes a second of the scratch disk, for the estimates (default: 2G)"},
           {"json", "", "the plan as one object, or the progress as one a line"},
           {"checkpoint", "TIME",
            "between checkpoints (default: 1m or more, for under 10% of the time)"},
           {"instruction-set", "NAME", "such as AVX2 (default: the best; the files are the same)"},
           {"verbose", "", "show the time of each stage"}},
      .examples = {"awari build --stones 20", "awari build --stones 32 --memory 8G --rules oware",
                   "awari build --dry-run"},
      .run = run,
  };
}

}  // namespace awari
