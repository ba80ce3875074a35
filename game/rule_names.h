#pragma once

#include <string_view>

#include "awari/rules.h"

namespace awari {

// "awari", "zodi" or "oware".
std::string_view RulesName(Rules rules);

// The reverse, in either letter case. Throws Error(kBadInput).
Rules ParseRules(std::string_view name);

}  // namespace awari
