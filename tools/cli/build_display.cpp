#include "cli/build_display.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "cli/output.h"
#include "cli/quantities.h"
#include "db/folder.h"
#include "game/rule_names.h"
#include "indexer/index.h"
#include "pack/pack_plan.h"
#include "solver/build/capacity_check.h"

namespace awari {
namespace {

std::string DescribeWorkers(const Resources& resources) {
  const std::string threads = Counted(resources.threads, "thread");
  return resources.ranks == 1 ? threads : fmt::format("{} ranks of {}", resources.ranks, threads);
}

std::string DescribeTables(std::size_t count, Rules rules) {
  return Counted(count, fmt::format("{} table", RulesName(rules)));
}

std::string DescribeNeeds(const BuildOptions& options, const BuildPlan& plan) {
  const std::uint64_t disk = Capacity(options).DiskBytes(plan);
  const std::string scratch = FormatBytes(plan.ScratchBytes());
  return fmt::format("{} of memory{} (cap {}), {} of disk{}", FormatBytes(plan.MemoryBytes()),
                     plan.resources.ranks > 1 ? " a rank" : "", FormatBytes(plan.resources.memory),
                     FormatBytes(disk),
                     plan.ScratchBytes() == 0   ? " and no scratch"
                     : disk > plan.TableBytes() ? fmt::format(", of which {} is scratch", scratch)
                                                : fmt::format(" and {} of scratch", scratch));
}

std::optional<std::string> WarnOfCheckpoints(const BuildPlan& plan) {
  const auto first = std::ranges::find(plan.tables, true, &TablePlan::lacks_checkpoint);
  if (first == plan.tables.end()) return std::nullopt;
  return fmt::format(
      "From {} stones on there is no room for checkpoints, since the scratch folder is in memory. "
      "Choose a --scratch on a disk to have them.",
      first->id.stones);
}

std::optional<std::string> DescribeRemaking(const BuildOptions& options, const BuildPlan& plan) {
  std::vector<int> stones;
  for (const TablePlan& table : plan.tables) {
    if (HasTable(options.folder, table.id, Form::kPacked)) stones.push_back(table.id.stones);
  }
  if (stones.empty()) return std::nullopt;
  return fmt::format("Packed there, and to be made again as plain tables, {}: those of {} stones.",
                     options.for_packing ? "which larger ones are built from"
                                         : "which stay unless --pack is given",
                     fmt::join(stones, ", "));
}

}  // namespace

void BuildDisplay::ShowDamage(const Error& error) {
  line_.Say(fmt::format("Making good: {}", error.what()));
}

void BuildDisplay::ShowPlan(const BuildOptions& options, const BuildPlan& plan) {
  line_.Restart();
  if (plan.tables.empty()) return;
  const std::size_t finished =
      TablesUpTo(options.rules, options.stones).size() - plan.tables.size();
  line_.Say(fmt::format("Building {} of up to {} in {}, on {}{}.",
                        DescribeTables(plan.tables.size(), options.rules),
                        Counted(plan.tables.back().id.stones, "stone"), options.folder.string(),
                        DescribeWorkers(plan.resources),
                        finished == 0 ? "" : fmt::format("; skipping {} finished", finished)));
  if (const auto remaking = DescribeRemaking(options, plan)) line_.Say(*remaking);
  line_.Say(fmt::format("This needs up to {}.", DescribeNeeds(options, plan)));
  if (const auto warning = WarnOfCheckpoints(plan)) line_.Say(*warning);
  if (!options.for_packing) return;
  if (const PackPlan packing = PlanPackingAfter(options, plan); !packing.steps.empty()) {
    line_.Say(fmt::format("Packing then takes about {}, and up to {} more of disk.",
                          FormatSeconds(packing.Seconds()), FormatBytes(packing.disk_bytes)));
  }
}

void BuildDisplay::ShowProgress(const BuildProgress& progress) {
  if (!line_.Due() || progress.share_done <= 0) return;
  const double seconds = line_.Seconds();
  line_.Show(
      fmt::format("{:2} stones: {:<11} {:3.0f}% of the build, {:.0f} M boards/s, about {} left",
                  progress.table.stones,
                  progress.stage == Stage::kSweeps ? fmt::format("sweep {}", progress.sweeps + 1)
                                                   : std::string(StageName(progress.stage)),
                  100 * progress.share_done, progress.boards_done / seconds / 1e6,
                  FormatSeconds(SecondsLeft(progress.share_done, seconds))));
}

void BuildDisplay::ShowTable(const TableReport& report) {
  const std::uint64_t boards = BoardCount(report.id.stones);
  ++tables_;
  boards_ += boards;
  bytes_ += report.file_bytes;
  line_.Say(fmt::format("{:2} stones: {:>15} boards {:>10} {:>8} {:6.1f} M boards/s{}",
                        report.id.stones, FormatCount(boards), FormatBytes(report.file_bytes),
                        FormatSeconds(report.Seconds()), boards / report.Seconds() / 1e6,
                        report.restored_bytes > 0 ? ", from a checkpoint" : ""));
  if (!verbose_) return;
  std::string stages;
  for (std::size_t stage = 0; stage < kStageNames.size(); ++stage) {
    stages +=
        fmt::format(" {} {:.2f}", kStageNames[stage], report.stage_seconds[stage] * 1e9 / boards);
  }
  line_.Say("    ns a board:" + stages);
  line_.Say(fmt::format(
      "    {} sweeps, {} changes by worklist; bytes a board: scratch {:.1f} sent {:.1f}",
      report.sweeps, FormatCount(report.worklist_changes), 1.0 * report.scratch_bytes / boards,
      1.0 * report.sent_bytes / boards));
}

void BuildDisplay::PrintSummary(const BuildOptions& options) const {
  if (tables_ == 0) {
    return Print("The {} tables of up to {} stones are already in {}.\n", RulesName(options.rules),
                 options.stones, options.folder.string());
  }
  Print("Built {} in {}: {}, {}, in {}.\n", DescribeTables(tables_, options.rules),
        options.folder.string(), Counted(boards_, "board"), FormatBytes(bytes_),
        FormatSeconds(line_.Seconds()));
}

void PrintBuildPlan(const BuildOptions& options, const BuildPlan& plan) {
  Print("Rules: {}, on {}. Sizes and times are estimates for this machine.\n",
        RulesName(options.rules), DescribeWorkers(plan.resources));
  constexpr std::string_view kRow = "{:>6} {:>16} {:>11} {:>11} {:>11} {:>10}{}\n";
  Print(kRow, "stones", "boards", "memory", "scratch", "disk", "time", "");
  for (const TablePlan& table : plan.tables) {
    Print(kRow, table.id.stones, FormatCount(BoardCount(table.id.stones)),
          FormatBytes(table.memory_bytes),
          FormatBytes(table.scratch_bytes + table.checkpoint_bytes), FormatBytes(table.disk_bytes),
          FormatSeconds(table.seconds),
          table.memory_bytes > plan.resources.memory ? "  over the memory cap" : "");
  }
  Print("{} to build, in about {}, with {}.\n", Counted(plan.tables.size(), "table"),
        FormatSeconds(plan.Seconds()), DescribeNeeds(options, plan));
  if (const auto remaking = DescribeRemaking(options, plan)) Print("{}\n", *remaking);
  if (const auto warning = WarnOfCheckpoints(plan)) Print("{}\n", *warning);
  if (const std::optional<Error> refusal = Capacity(options).Refusal(plan)) {
    Print("It would be refused: {}\n", refusal->what());
  }
}

}  // namespace awari
