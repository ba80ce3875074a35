// awari-bench-build: the whole of a build against the textbook solver, in one run.
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <numeric>

#include "bench/many_cores.h"
#include "bench/textbook.h"
#include "cli/command.h"
#include "cli/output.h"
#include "cli/shared_options.h"
#include "db/folder.h"
#include "db/sha256.h"
#include "db/table_check.h"
#include "game/rule_names.h"
#include "solver/build/build.h"
#include "solver/kernels.h"
#include "solver/runtime/workers.h"
#include "solver/storage/arena.h"

namespace awari {
namespace {

struct TimedBuild {
  double seconds = 0;
  std::vector<TableReport> tables;
  std::vector<double> seconds_until;  // each table was on the disk
  std::vector<Digest> digests;

  double Bytes() const {
    return std::accumulate(
        tables.begin(), tables.end(), 0.0,
        [](double sum, const TableReport& table) { return sum + table.file_bytes; });
  }
};

// The median of a few builds, each into an empty folder.
TimedBuild TimeBuild(BuildOptions options, int repeats) {
  std::vector<TimedBuild> runs(repeats);
  for (TimedBuild& run : runs) {
    const Stopwatch watch;
    options.on_table = [&](const TableReport& report) {
      run.tables.push_back(report);
      run.seconds_until.push_back(watch.Seconds());
    };
    BuildTables(options);
    run.seconds = watch.Seconds();
    for (const TableReport& table : run.tables) {
      run.digests.push_back(DigestOf(TableReader(options.folder, table.id), Plane::kValue));
    }
    std::filesystem::remove_all(options.folder);
  }
  std::sort(runs.begin(), runs.end(), [](auto& a, auto& b) { return a.seconds < b.seconds; });
  return runs[repeats / 2];
}

// Bytes a second, read in order from far more memory than the caches hold.
double ReadBandwidth(int threads) {
  constexpr std::size_t kBytes = std::size_t{1} << 30;
  constexpr std::size_t kPiece = 1 << 20;
  Arena arena(kBytes);
  Cell* memory = arena.Take(kBytes);
  const Workers workers(threads);
  const auto fill = [&](std::size_t piece, int) {
    std::fill_n(memory + piece * kPiece, kPiece, 1);
  };
  const auto read = [&](std::size_t piece, int) {
    BestKernels().measure_floors(memory + piece * kPiece, kPiece / kLanes, CellOf(0));
  };
  double best = 0;
  workers.Run([&] {
    workers.For(kBytes / kPiece, fill);
    for (int trial = 0; trial < 5; ++trial) {
      const Stopwatch watch;
      workers.For(kBytes / kPiece, read);
      best = std::max(best, kBytes / watch.Seconds());
    }
  });
  return best;
}

void PrintStages(const TimedBuild& build, double bandwidth) {
  Print("\nns a board, by stage\nstones");
  for (const std::string_view name : kStageNames) Print(" {:>11}", name);
  Print("   total sweeps  bytes swept a board, and as a share of the bandwidth\n");
  for (const TableReport& table : build.tables) {
    if (table.id.stones < 16 && &table != &build.tables.back()) continue;
    const auto boards = static_cast<double>(BoardCount(table.id.stones));
    Print("{:6}", table.id.stones);
    for (const double seconds : table.stage_seconds) Print(" {:11.2f}", seconds * 1e9 / boards);
    const double sweeping = table.stage_seconds[static_cast<int>(Stage::kSweeps)];
    Print(" {:7.2f} {:6} {:8.1f} {:4.0f}%\n", table.Seconds() * 1e9 / boards, table.sweeps,
          table.swept_bytes / boards, 100 * table.swept_bytes / sweeping / bandwidth);
  }
}

// When each table was solved. Checks that they agree with the build's.
std::vector<double> TimeTextbook(const BuildOptions& options, const TimedBuild& build) {
  std::vector<double> seconds_until;
  const Stopwatch watch;
  const std::vector<TextbookTable> tables =
      SolveByTextbook(options.rules, options.stones, options.threads,
                      [&] { seconds_until.push_back(watch.Seconds()); });
  for (int stones = 0; stones <= options.stones; ++stones) {
    if (Sha256(tables[stones]) == build.digests[stones]) continue;
    throw std::logic_error(fmt::format("the textbook disagrees at {} stones", stones));
  }
  return seconds_until;
}

void WriteTimes(const std::string& path, const TimedBuild& build,
                const std::vector<double>& textbook) {
  std::string text = "stones,build_seconds,textbook_seconds\n";
  for (std::size_t stones = 0; stones < build.tables.size(); ++stones) {
    text += fmt::format("{},{:.3f},{}\n", stones, build.seconds_until[stones],
                        textbook.empty() ? "" : fmt::format("{:.3f}", textbook[stones]));
  }
  File(path, File::Mode::kReplace).WriteAt(0, std::as_bytes(std::span(text)));
}

ExitStatus RunBuildBench(const Arguments& arguments) {
  const BuildOptions options{.folder = std::filesystem::path(arguments.Text("db").value_or(
                                           std::filesystem::temp_directory_path())) /
                                       fmt::format("awari-bench-{}", getpid()),
                             .rules = ChosenRules(arguments),
                             .stones = arguments.Count("stones", 0, kMaxStones - 1).value_or(20),
                             .threads = arguments.Count("threads", 1, 1024).value_or(2),
                             .memory = arguments.Bytes("memory").value_or(0)};
  const int repeats = arguments.Count("repeats", 1, 99).value_or(3);
  const double bandwidth = ReadBandwidth(options.threads);
  Print("Tables 0-{} of {} on {} threads, median of {}. Memory reads at {:.1f} GB/s.\n",
        options.stones, RulesName(options.rules), options.threads, repeats, bandwidth / 1e9);
  const TimedBuild build = TimeBuild(options, repeats);
  PrintStages(build, bandwidth);
  Print("\n{:<20} {:8.2f} s, {:.3f} bits a board in the last table\n",
        "build, " + InstructionSets().front(), build.seconds,
        8.0 * build.tables.back().file_bytes / BoardCount(options.stones));

  const auto compare = [&](const std::string& name, const auto& change) {
    BuildOptions other = options;
    change(other);
    const TimedBuild run = TimeBuild(other, repeats);
    Print("{:<20} {:8.2f} s, {:.2f} times the time and {:.2f} times the disk\n", name, run.seconds,
          run.seconds / build.seconds, run.Bytes() / build.Bytes());
    FlushOutput();
  };
  if (arguments.Has("variants")) {
    for (const std::string& name : InstructionSets()) {
      if (name == InstructionSets().front()) continue;
      compare("build, " + name, [&](BuildOptions& other) { other.instruction_set = name; });
    }
    compare("build, one thread", [](BuildOptions& other) { other.threads = 1; });
    compare("build, oware", [](BuildOptions& other) { other.rules = Rules::kOware; });
  }
  std::vector<double> textbook;
  if (!arguments.Has("no-textbook")) {
    textbook = TimeTextbook(options, build);
    Print("{:<20} {:8.2f} s, {:.1f} times the time, for the same values\n", "textbook",
          textbook.back(), textbook.back() / build.seconds);
  }
  if (const auto path = arguments.Text("csv")) WriteTimes(*path, build, textbook);
  return ExitStatus::kDone;
}

}  // namespace
}  // namespace awari

int main(int argc, char** argv) {
  const awari::Command commands[] = {
      {
          .name = "run",
          .summary = "Time whole builds, stage by stage and against the textbook solver",
          .description =
              "Builds in a new folder under --db, or under the temporary one, and removes it.",
          .options = {{"stones", "N", "the largest table (default: 20)"},
                      {"threads", "T", "default: 2"},
                      {"memory", "SIZE", "as for awari build"},
                      {"repeats", "R", "of each build (default: 3)"},
                      {"variants", "", "also the other instruction sets, one thread, and oware"},
                      {"csv", "FILE", "write the time up to each table, for plot_build_times.py"},
                      {"no-textbook", "", "leave out the textbook solver"}},
          .examples = {"awari-bench-build run --stones 24 --variants"},
          .run = awari::RunBuildBench,
      },
      awari::DescribeManyCores()};
  return awari::RunProgram("awari-bench-build", commands, argc, argv);
}
