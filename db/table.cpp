#include "db/table.h"

#include "awari/error.h"
#include "game/text.h"

namespace awari {

Plane ChoosePlane(Rules rules, const std::optional<std::string>& name) {
  if (!name && rules == Rules::kOware) {
    throw Error(ErrorCode::kBadInput,
                "oware has no one exact value, so name a plane (--plane): lower or upper for a "
                "proved bound, or value for the even-split estimate.");
  }
  for (const Plane plane : kAllPlanes) {
    if (LowerCase(name.value_or("value")) == PlaneName(plane)) return plane;
  }
  throw Error(ErrorCode::kBadInput,
              "unknown plane " + Quoted(*name) + ". Choose value, lower or upper.");
}

}  // namespace awari
