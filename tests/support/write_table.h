#pragma once

#include <filesystem>

#include "db/table.h"

namespace awari {

// Writes the planes that a table in memory has, on one thread.
void WriteTable(const std::filesystem::path& folder, const MemoryTable& table);

}  // namespace awari
