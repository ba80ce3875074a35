// How long a table takes. The constants are fitted to the measurements, and to the model of many
// cores, in docs/performance.md.
#pragma once

#include "solver/build/plan.h"
#include "solver/schedule/placement.h"

namespace awari {

// For that many planes, solved together in that placement and written to that many bytes of file.
double EstimateSeconds(const Placement& placement, std::size_t planes, double file_bytes,
                       const Resources& resources, const Conditions& conditions);

}  // namespace awari
