#pragma once

#include "awari/error.h"

namespace awari {

// Runs a build or a packing, with its callbacks going to the display.
template <class Options, class Display>
void RunShown(void (*job)(const Options&), Options options, Display display) {
  options.on_damage = [&](const Error& error) { display.ShowDamage(error); };
  options.on_plan = [&, before = options.on_plan](const auto& plan) {
    if (before) before(plan);
    display.ShowPlan(options, plan);
  };
  options.on_progress = [&](const auto& progress) { display.ShowProgress(progress); };
  options.on_table = [&](const auto& report) { display.ShowTable(report); };
  job(options);
  display.PrintSummary(options);
}

}  // namespace awari
