#include "verify/flaw.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace awari {

std::string Describe(const Flaw& flaw) {
  return fmt::format("the board {} has the {}{} {}, but {}", fmt::join(flaw.board.ToPits(), " "),
                     PlaneName(flaw.plane), flaw.plane == Plane::kValue ? "" : " bound",
                     flaw.stored,
                     flaw.expected ? fmt::format("its moves give {}", *flaw.expected)
                                   : "play that keeps to it goes round in a loop");
}

}  // namespace awari
