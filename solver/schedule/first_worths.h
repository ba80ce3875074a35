#pragma once

#include "solver/schedule/capture_feed.h"

namespace awari {

// Finds the exits of a split, and makes of them its floors and the worths that it starts with.
void SetFirstWorths(TableState& table, Split split, CaptureFeed& captures);

// What that takes from the arena. Floors on their way to scratch pass through it.
std::uint64_t BytesToSetFirstWorths(const TableShape& shape, Split split);

}  // namespace awari
