#pragma once

#include <cstddef>
#include <vector>

#include "db/table.h"

namespace awari {

// The zstd dictionary for the blocks of a plane: a Huffman code for differences, and nothing else.
// It suits any size of table, so it is known before a single value is. Thread-safe.
const std::vector<std::byte>& DictionaryFor(Rules rules, Plane plane);

}  // namespace awari
