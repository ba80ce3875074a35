#pragma once

#include <optional>
#include <string>

#include "awari/board.h"
#include "db/table.h"

namespace awari {

// A number in a table that the rules do not bear out.
struct Flaw {
  Plane plane = Plane::kValue;
  Board board;
  int stored = 0;
  // What the board's moves make it. Empty if they agree with `stored`, but only by way of a loop.
  std::optional<int> expected;
};

// Such as "the board 1 0 0 0 0 0 0 0 0 0 0 1 has the value 2, but its moves give 0".
std::string Describe(const Flaw& flaw);

}  // namespace awari
