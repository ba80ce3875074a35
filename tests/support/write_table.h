#pragma once

#include <filesystem>

#include "db/table.h"

namespace awari {

// Writes a table that is in memory, on one thread.
void WriteTable(const std::filesystem::path& folder, const MemoryTable& table);

}  // namespace awari
