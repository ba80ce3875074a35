#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>

#include "probe/lookup/tablebase.h"

namespace awari {

// Enough to expand the tables that a search meets most often.
inline constexpr std::uint64_t kResidentBytesForSearch = std::uint64_t{256} << 20;

// The folder's tables, with the small ones that it lacks solved in memory on first use.
std::shared_ptr<Tablebase> OpenTablebase(const std::filesystem::path& folder, Rules rules,
                                         std::uint64_t resident_bytes = 0, bool load_on_use = true);

}  // namespace awari
