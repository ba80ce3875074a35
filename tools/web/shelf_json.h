// The answer of /api/tables.
#pragma once

#include <filesystem>

#include "engine/report/json.h"

namespace awari {

struct TableFolder {
  std::filesystem::path path;  // absolute, or empty if there is none
  bool is_named = false;       // by the user, so that a command has to name it too
};

// The tables in the folder, and the build that comes next. `covered` counts those that are solved
// in memory. The first call `with_cost` times this machine, for about a sixth of a second.
Json ShelfJson(const TableFolder& folder, Rules rules, int covered, bool with_cost);

}  // namespace awari
