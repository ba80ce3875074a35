#pragma once

#include <filesystem>

#include "solver/build/build.h"

namespace awari {

// Shows a build on standard error: a line for each finished table and, between them, the progress.
// On a terminal that is one line, redrawn; elsewhere a plain line now and then.
class BuildDisplay {
 public:
  explicit BuildDisplay(bool verbose);
  ~BuildDisplay();

  void ShowPlan(const BuildOptions& options, const BuildPlan& plan);
  void ShowProgress(const BuildProgress& progress);
  void ShowTable(const TableReport& report);
  void ShowDamage(const Error& error);

  // The result, on standard output.
  void PrintSummary(const BuildOptions& options) const;

 private:
  void ShowLine(std::string_view line);
  void ClearProgress();

  bool verbose_;
  bool on_terminal_;
  bool progress_shown_ = false;
  Stopwatch clock_;
  double last_shown_ = 0;
  int tables_ = 0;
  std::uint64_t boards_ = 0;
  std::uint64_t bytes_ = 0;
};

// The table of --dry-run, on standard output.
void PrintBuildPlan(const BuildOptions& options, const BuildPlan& plan);

}  // namespace awari
