// Which tables a build has to make.
#pragma once

#include <vector>

#include "solver/build/build.h"
#include "solver/runtime/workers.h"

namespace awari {

// MissingTables by the names of the files alone.
std::vector<TableId> AbsentTables(const BuildOptions& options);

// MissingTables, and the damaged ones too, for which it reads them all. Any other trouble with a
// table is thrown, so that one which is merely newer or unreadable is never replaced.
std::vector<TableId> TablesToRepair(const BuildOptions& options, const Workers& workers);

}  // namespace awari
