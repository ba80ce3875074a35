#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>

#include "cli/arguments.h"
#include "probe/lookup/tablebase.h"

namespace awari {

// Enough to expand the tables that a search meets most often.
inline constexpr std::uint64_t kResidentBytesForSearch = std::uint64_t{256} << 20;

struct TableMemory {
  std::uint64_t resident_bytes = 0;
  std::uint64_t cache_bytes = TablebaseOptions().cache_bytes;

  std::uint64_t Total() const { return resident_bytes + cache_bytes; }
};

inline constexpr Option kCacheOption = {
    "cache", "SIZE", "memory for the tables of each rule set in use (default: up to 320M)"};

// Shares out --cache. No more than `resident_bytes` go to expanded tables, however large it is,
// since the first answer waits for those.
TableMemory ChosenTableMemory(const Arguments& arguments, std::uint64_t resident_bytes);

// The folder's tables, with the small ones that it lacks solved in memory on first use.
std::shared_ptr<Tablebase> OpenTablebase(const std::filesystem::path& folder, Rules rules,
                                         TableMemory memory = {}, bool load_on_use = true);

}  // namespace awari
