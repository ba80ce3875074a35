#include "bench/many_cores.h"

#include <algorithm>
#include <array>
#include <functional>
#include <queue>

#include "cli/output.h"
#include "cli/shared_options.h"
#include "db/folder.h"
#include "solver/build/build.h"
#include "solver/runtime/task_trace.h"

namespace awari {
namespace {

// To offer a loop to the threads and to learn that they are done: a few cache lines, each passed
// between cores that share no cache.
constexpr double kSecondsALoop = 3e-6;

struct Recording {
  TaskTrace trace;
  std::vector<Stage> stages;  // of each loop
};

// Builds the last table once more, with its work cut for that many cores.
Recording Record(BuildOptions options, std::size_t cores) {
  Recording recording;
  Stage stage = Stage::kPlans;
  options.grain = Grain::For(cores);
  options.trace = &recording.trace;
  options.checkpoint_seconds = 1e9;  // which no table lasts that has so many cores
  options.on_plan = [&](const BuildPlan&) { recording.trace.last_loop_ended = ThreadSeconds(); };
  options.on_progress = [&](const BuildProgress& progress) {
    recording.stages.resize(recording.trace.loops.size(), stage);
    stage = progress.stage;
  };
  std::filesystem::remove(TablePath(options.folder, {options.rules, options.stones}));
  BuildTables(options);
  recording.stages.resize(recording.trace.loops.size(), stage);
  return recording;
}

// As Workers does it: each core goes through its own run of tasks, and then helps the next ones.
double ReplayLoop(const std::vector<float>& tasks, std::size_t cores) {
  const std::size_t queues = std::min(cores, tasks.size());
  std::vector<Range> runs(queues);
  struct Core {
    double free_at;
    std::size_t queue, queues_left;
    bool operator>(const Core& other) const { return free_at > other.free_at; }
  };
  std::priority_queue<Core, std::vector<Core>, std::greater<>> idle;
  for (std::size_t queue = 0; queue < queues; ++queue) {
    runs[queue] = {tasks.size() * queue / queues, tasks.size() * (queue + 1) / queues};
    idle.push({0, queue, queues});
  }
  double end = 0;
  while (!idle.empty()) {
    Core core = idle.top();
    idle.pop();
    end = core.free_at;
    for (; core.queues_left > 0 && runs[core.queue].Size() == 0; --core.queues_left) {
      core.queue = (core.queue + 1) % queues;
    }
    if (core.queues_left == 0) continue;
    core.free_at += tasks[runs[core.queue].first++];
    idle.push(core);
  }
  return end + (queues > 1 ? kSecondsALoop : 0);
}

struct Replay {
  std::array<double, kStageNames.size()> stage_seconds{};
  double serial_seconds = 0;
  double seconds = 0;
};

// With a `bandwidth`, no loop is over before that many bytes a second have moved its memory.
Replay ReplayOn(const Recording& recording, std::size_t cores, std::optional<double> bandwidth) {
  Replay replay;
  for (std::size_t index = 0; index < recording.stages.size(); ++index) {
    const TaskTrace::Loop& loop = recording.trace.loops[index];
    const double moving = bandwidth ? static_cast<double>(loop.bytes) / *bandwidth : 0;
    const double seconds =
        loop.serial_seconds + std::max(moving, ReplayLoop(loop.task_seconds, cores));
    replay.stage_seconds[static_cast<int>(recording.stages[index])] += seconds;
    replay.serial_seconds += loop.serial_seconds;
    replay.seconds += seconds;
  }
  return replay;
}

ExitStatus RunManyCores(const Arguments& arguments) {
  const BuildOptions options{.folder = FolderToWrite(arguments),
                             .rules = ChosenRules(arguments),
                             .stones = arguments.RequiredCount("stones", 1, kMaxStones),
                             .threads = arguments.Count("threads", 1, 1024).value_or(0),
                             .memory = arguments.Bytes("memory").value_or(0)};
  const auto bandwidth =
      static_cast<double>(arguments.Bytes("bandwidth").value_or(200'000'000'000));
  const auto most_cores = static_cast<std::size_t>(arguments.Count("cores", 1, 1024).value_or(192));
  BuildOptions smaller = options;
  --smaller.stones;
  BuildTables(smaller);

  Print("A model of the table of {} stones: recorded tasks, replayed on more cores.\n",
        options.stones);
  Print("cores  seconds  times as fast  the same at {:.0f} GB/s    loops  serial", bandwidth / 1e9);
  for (const std::string_view name : kStageNames) Print(" {:>11}", name);
  Print("\n");
  double least_alone = 0;
  for (const std::size_t cores : {1, 16, 64, 192}) {
    if (cores > most_cores) break;
    const Recording recording = Record(options, cores);
    const Replay free = ReplayOn(recording, cores, std::nullopt);
    // Finer work is more work, which is no gain. Nor is a slow spell during the first recording.
    const double alone = ReplayOn(recording, 1, std::nullopt).seconds;
    if (cores == 1) least_alone = alone;
    const double one_core = std::min(least_alone, alone);
    Print("{:5} {:8.2f} {:14.1f} {:21.1f} {:8} {:7.3f}", cores, free.seconds,
          one_core / free.seconds, one_core / ReplayOn(recording, cores, bandwidth).seconds,
          recording.stages.size(), free.serial_seconds);
    for (const double seconds : free.stage_seconds) Print(" {:11.3f}", seconds);
    Print("\n");
    FlushOutput();
  }
  return ExitStatus::kDone;
}

}  // namespace

Command DescribeManyCores() {
  return {
      .name = "model",
      .summary = "Model a table's build on 16, 64 and 192 cores",
      .description =
          "Builds the smaller tables in --db if it lacks them. Then, for each number of cores, it\n"
          "deletes the last table, builds it with the work cut for those cores, and replays the "
          "tasks.",
      .options = {{"stones", "N", "the table"},
                  {"threads", "T", "of the real builds (default: all)"},
                  {"memory", "SIZE", "as for awari build"},
                  {"cores", "C", "the most to model (default: 192)"},
                  {"bandwidth", "SIZE",
                   "of the modelled memory, in bytes a second (default: 200 GB)"}},
      .examples = {"awari-bench-build model --stones 34 --memory 16G --db /data/awari"},
      .run = RunManyCores};
}

}  // namespace awari
