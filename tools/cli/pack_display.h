#pragma once

#include "cli/json_lines.h"
#include "pack/pack.h"

namespace awari {

// Packs, and shows it: to a person on standard error, or as one JSON object a line.
void PackWithDisplay(PackOptions options, bool json);

// For --dry-run.
void PrintPackPlan(const PackOptions& options, const PackPlan& plan);
JsonObject PackPlanObject(const PackOptions& options, const PackPlan& plan);

}  // namespace awari
