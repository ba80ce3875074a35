// A check for tables too large to prove: random boards must be worth their best move by the plain
// rules. It needs no memory, but it can miss a rare flaw and cannot see a false loop.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "db/table.h"
#include "verify/flaw.h"

namespace awari {

// Reads the table under test and the smaller ones. What it throws is passed on.
using TableLookup = std::function<int(Plane, const Board&)>;

// Checks every plane of `samples` boards, or of every board if the table has no more than that.
// Returns the first flaw found.
std::optional<Flaw> SpotCheck(TableId id, const TableLookup& lookup, std::uint64_t samples,
                              std::uint64_t seed);

}  // namespace awari
