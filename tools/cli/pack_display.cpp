#include "cli/pack_display.h"

#include <algorithm>

#include "cli/progress_line.h"
#include "cli/quantities.h"
#include "cli/run_shown.h"
#include "db/folder.h"
#include "game/rule_names.h"
#include "indexer/index.h"
#include "pack/pack_plan.h"

namespace awari {
namespace {

std::string_view NameOf(PackStage stage) { return kPackStageNames[static_cast<int>(stage)]; }

struct PackTotals {
  int tables = 0;
  std::uint64_t boards = 0;
  std::uint64_t plain_bytes = 0;
  std::uint64_t packed_bytes = 0;

  void Add(const auto& table) {
    ++tables;
    boards += BoardCount(table.id.stones);
    plain_bytes += table.plain_bytes;
    packed_bytes += table.packed_bytes;
  }
};

PackTotals TotalsOf(const PackPlan& plan) {
  PackTotals totals;
  for (const PackStep& step : plan.steps) totals.Add(step);
  return totals;
}

std::string NothingToPack(const PackOptions& options) {
  if (HasPackedTables(options.folder, options.rules)) {
    return fmt::format("Nothing is left to pack in {}.", options.folder.string());
  }
  return fmt::format("Nothing to pack in {}: tables of fewer than {} stones stay plain.",
                     options.folder.string(),
                     options.min_stones.value_or(kLeastStonesWorthPacking));
}

std::string DescribePackPlan(const PackOptions& options, const PackPlan& plan) {
  const PackTotals totals = TotalsOf(plan);
  const auto checked = std::ranges::count(plan.steps, true, &PackStep::packed_already);
  return fmt::format(
      "Packing {} of up to {} in {}, on {}{}.\n"
      "This takes about {}, up to {} of memory (cap {}) and {} more of disk. It turns {} into "
      "about "
      "{}, and {} the plain tables.",
      Counted(totals.tables, fmt::format("{} table", RulesName(options.rules))),
      Counted(plan.steps.front().id.stones, "stone"), options.folder.string(),
      Counted(plan.resources.threads, "thread"),
      checked == 0 ? "" : fmt::format("; only checking {} packed already", checked),
      FormatSeconds(plan.Seconds()), FormatBytes(plan.memory_bytes),
      FormatBytes(plan.resources.memory), FormatBytes(plan.disk_bytes),
      FormatBytes(totals.plain_bytes), FormatBytes(totals.packed_bytes),
      options.remove ? "removes" : "keeps");
}

class PackText {
 public:
  void ShowPlan(const PackOptions& options, const PackPlan& plan) {
    line_.Restart();
    if (!plan.steps.empty()) line_.Say(DescribePackPlan(options, plan));
  }

  void ShowProgress(const PackProgress& progress) {
    if (!line_.Due() || progress.share_done <= 0) return;
    line_.Show(fmt::format("{:2} stones: {:<9} {:3.0f}% of the packing, about {} left",
                           progress.table.stones, NameOf(progress.stage), 100 * progress.share_done,
                           FormatSeconds(SecondsLeft(progress.share_done, line_.Seconds()))));
  }

  void ShowTable(const PackReport& report) {
    totals_.Add(report);
    line_.Say(fmt::format(
        "{:2} stones: {:>10} to {:>10} {:6.2f} bits a board {:>8}{}{}", report.id.stones,
        FormatBytes(report.plain_bytes), FormatBytes(report.packed_bytes),
        8.0 * report.packed_bytes / BoardCount(report.id.stones), FormatSeconds(report.seconds),
        report.packed_already ? ", packed already and checked" : "",
        report.plain_removed ? ", plain one removed" : ""));
  }

  void ShowDamage(const Error& error) { line_.Say(fmt::format("Making good: {}", error.what())); }

  void PrintSummary(const PackOptions& options) const {
    if (totals_.tables == 0) return Print("{}\n", NothingToPack(options));
    Print("Packed {} in {}: {} to {}, in {}.{}\n",
          Counted(totals_.tables, fmt::format("{} table", RulesName(options.rules))),
          options.folder.string(), FormatBytes(totals_.plain_bytes),
          FormatBytes(totals_.packed_bytes), FormatSeconds(line_.Seconds()),
          options.remove
              ? ""
              : " The plain ones are still there, and are preferred; --remove deletes them.");
  }

 private:
  ProgressLine line_;
  PackTotals totals_;
};

class PackJson {
 public:
  void ShowPlan(const PackOptions& options, const PackPlan& plan) {
    clock_ = {};
    PrintEvent("plan", PackPlanObject(options, plan));
  }

  void ShowProgress(const PackProgress& progress) {
    const double seconds = clock_.Seconds();
    if (seconds < last_shown_ + 1 || progress.share_done <= 0) return;
    last_shown_ = seconds;
    PrintEvent("progress", {{"stones", progress.table.stones},
                            {"stage", NameOf(progress.stage)},
                            {"done", progress.share_done},
                            {"seconds", seconds},
                            {"seconds_left", SecondsLeft(progress.share_done, seconds)}});
  }

  void ShowTable(const PackReport& report) {
    totals_.Add(report);
    PrintEvent("table", {{"stones", report.id.stones},
                         {"boards", BoardCount(report.id.stones)},
                         {"bytes", report.packed_bytes},
                         {"plain_bytes", report.plain_bytes},
                         {"seconds", report.seconds},
                         {"packed_already", report.packed_already},
                         {"plain_removed", report.plain_removed}});
  }

  static void ShowDamage(const Error& error) { PrintEvent("damage", {{"message", error.what()}}); }

  void PrintSummary(const PackOptions& /*options*/) const {
    PrintEvent("done", {{"tables", totals_.tables},
                        {"bytes", totals_.packed_bytes},
                        {"seconds", clock_.Seconds()}});
  }

 private:
  static void PrintEvent(std::string_view event, const JsonObject& fields) {
    JsonObject object = {{"event", event}, {"job", "pack"}};
    object.update(fields);
    PrintObject(object);
  }

  Stopwatch clock_;
  double last_shown_ = 0;
  PackTotals totals_;
};

}  // namespace

void PackWithDisplay(PackOptions options, bool json) {
  if (json) return RunShown(PackTables, std::move(options), PackJson());
  RunShown(PackTables, std::move(options), PackText());
}

void PrintPackPlan(const PackOptions& options, const PackPlan& plan) {
  Print("{}\n", plan.steps.empty() ? NothingToPack(options) : DescribePackPlan(options, plan));
  if (const std::optional<Error> refusal = RefusalOf(options, plan)) {
    Print("It would be refused: {}\n", refusal->what());
  }
}

JsonObject PackPlanObject(const PackOptions& options, const PackPlan& plan) {
  const std::optional<Error> refusal = RefusalOf(options, plan);
  JsonObject tables = JsonObject::array();
  for (const PackStep& step : plan.steps) {
    tables.push_back({{"stones", step.id.stones},
                      {"boards", BoardCount(step.id.stones)},
                      {"seconds", step.Seconds()},
                      {"bytes", step.packed_bytes},
                      {"plain_bytes", step.plain_bytes},
                      {"packed_already", step.packed_already}});
  }
  return {{"rules", RulesName(options.rules)},
          {"threads", plan.resources.threads},
          {"memory_cap", plan.resources.memory},
          {"seconds", plan.Seconds()},
          {"memory", plan.memory_bytes},
          {"disk", plan.disk_bytes},
          {"fits", !refusal},
          {"refusal", refusal ? JsonObject(refusal->what()) : JsonObject()},
          {"tables", tables}};
}

}  // namespace awari
