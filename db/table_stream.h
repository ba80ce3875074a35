// A file is stored split by split, while the public order takes a row from one split, then a row
// from another. These merge the splits of a plain table back into that order.
#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "db/reader.h"

namespace awari {

using ValueSink = std::function<void(std::span<const std::int8_t>)>;

// Hands `sink` a plane in the order of BoardIndex, in long pieces. It reads every block of the
// plane once, in a few megabytes of memory.
void StreamPlane(const TableReader& table, Plane plane, const ValueSink& sink);

// Every plane of the table.
MemoryTable LoadTable(const TableReader& table);

}  // namespace awari
