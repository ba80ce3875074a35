#pragma once

#include <array>
#include <filesystem>
#include <vector>

#include "db/header.h"
#include "db/split_grid.h"

namespace awari {

inline constexpr std::array<std::uint32_t, 2> kAllFormats = {1, 2};

// The values of a table that is in memory, in the order of a file.
std::vector<std::int8_t> ValuesOf(const MemoryTable& table, const Stretch& stretch);

// On one thread. Format 1 has no room for the sources.
void WriteTable(const std::filesystem::path& folder, const MemoryTable& table,
                std::uint32_t format = kFormatVersion, const Sources& sources = {});

}  // namespace awari
