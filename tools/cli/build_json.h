#pragma once

#include "cli/json_lines.h"
#include "solver/build/build.h"

namespace awari {

// Shows a build to a script: one JSON object a line on standard output, with its kind in `event`.
class BuildJson {
 public:
  void ShowPlan(const BuildOptions& options, const BuildPlan& plan);
  void ShowProgress(const BuildProgress& progress);
  void ShowTable(const TableReport& report);
  static void ShowDamage(const Error& error);
  void PrintSummary(const BuildOptions& options) const;

 private:
  Stopwatch clock_;
  double last_shown_ = 0;
  int tables_ = 0;
  std::uint64_t bytes_ = 0;
};

// The object of --dry-run --json.
JsonObject BuildPlanObject(const BuildOptions& options, const BuildPlan& plan, double slowness = 1);

}  // namespace awari
