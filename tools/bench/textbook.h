// Retrograde analysis as the textbooks give it, a board at a time. It is the baseline of the
// benchmarks and, sharing only the rules and the index with the real solver, a second oracle.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "awari/rules.h"

namespace awari {

// A value for every board of one size, in BoardIndex order.
using TextbookTable = std::vector<std::int8_t>;

// The tables of 0 to `max_stones` stones. Under Oware they hold the even-split values.
std::vector<TextbookTable> SolveByTextbook(Rules rules, int max_stones, int threads,
                                           const std::function<void()>& on_table = {});

}  // namespace awari
