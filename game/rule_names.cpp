#include "game/rule_names.h"

#include "awari/error.h"
#include "game/text.h"

namespace awari {

std::string_view RulesName(Rules rules) {
  constexpr std::array<std::string_view, kAllRules.size()> kNames = {"awari", "zodi", "oware"};
  return kNames[static_cast<int>(rules)];
}

Rules ParseRules(std::string_view name) {
  for (const Rules rules : kAllRules) {
    if (LowerCase(name) == RulesName(rules)) return rules;
  }
  throw Error(ErrorCode::kBadInput,
              "unknown rules " + Quoted(name) + ". Choose awari, zodi or oware.");
}

}  // namespace awari
