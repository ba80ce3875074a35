#include "cli/command.h"
#include "cli/pack_display.h"
#include "cli/shared_options.h"
#include "cli/signals.h"
#include "pack/pack_plan.h"

namespace awari {
namespace {

PackOptions ReadPackOptions(const Arguments& arguments) {
  const int stones = arguments.Count("stones", 0, kMaxStones).value_or(kMaxStones);
  PackOptions options{
      .folder = FolderToRead(arguments),
      .rules = ChosenRules(arguments),
      .min_stones = arguments.Count("min-stones", 0, stones),
      .stones = stones,
      .remove = arguments.Has("remove"),
      .threads = arguments.Count("threads", 1, kMaxThreadsOption).value_or(0),
      .memory = ChosenMemoryCap(arguments),
  };
  RequireTablesToPack(options, arguments.Has("stones"));
  return options;
}

ExitStatus RunPack(const Arguments& arguments) {
  PackOptions options = ReadPackOptions(arguments);
  if (!arguments.Has("dry-run")) {
    options.stop = StopOnSignals();
    PackWithDisplay(options, arguments.Has("json"));
    return ExitStatus::kDone;
  }
  const PackPlan plan = PlanPacking(options, TablesToPack(options), MeasureSlowness());
  if (arguments.Has("json")) {
    PrintObject(PackPlanObject(options, plan));
  } else {
    PrintPackPlan(options, plan);
  }
  return ExitStatus::kDone;
}

}  // namespace

Command PackCommand() {
  return {
      .name = "pack",
      .summary = "Pack tables to about one bit a board",
      .description =
          "Writes a packed file beside each table of more than 20 stones. It gives the same exact\n"
          "values from a quarter of the bytes, more slowly. Packing a table needs the smaller "
          "ones\n"
          "plain; probing it needs them in either form. If packing is stopped in any way, nothing "
          "is\n"
          "lost and the same command goes on.",
      .options = {{"stones", "N", "the largest table to pack (default: all that are there)"},
                  {"remove", "", "delete each plain table once its packed one has been checked"},
                  {"min-stones", "M", "the smallest table to pack (default: 21)"},
                  {"threads", "T", "default: what the affinity mask and the CPU quota allow"},
                  kMemoryCapOption,
                  {"dry-run", "", "only print what it would cost"},
                  {"json", "", "the plan as one object, or the progress as one a line"}},
      .examples = {"awari pack", "awari pack --rules oware --remove"},
      .run = RunPack,
  };
}

}  // namespace awari
