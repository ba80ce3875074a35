#pragma once

#include "cli/progress_line.h"
#include "solver/build/build.h"

namespace awari {

// Shows a build on standard error: a line for each finished table and, between them, the progress.
class BuildDisplay {
 public:
  explicit BuildDisplay(bool verbose) : verbose_(verbose) {}

  void ShowPlan(const BuildOptions& options, const BuildPlan& plan);
  void ShowProgress(const BuildProgress& progress);
  void ShowTable(const TableReport& report);
  void ShowDamage(const Error& error);

  // The result, on standard output.
  void PrintSummary(const BuildOptions& options) const;

 private:
  bool verbose_;
  ProgressLine line_;
  int tables_ = 0;
  std::uint64_t boards_ = 0;
  std::uint64_t bytes_ = 0;
};

// The table of --dry-run, on standard output.
void PrintBuildPlan(const BuildOptions& options, const BuildPlan& plan);

}  // namespace awari
