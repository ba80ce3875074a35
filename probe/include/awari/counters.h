#pragma once

#include <cstdint>

namespace awari {

// How the cache has served since the tables were opened. A resident table's boards do not count.
struct CacheCounters {
  std::uint64_t hits = 0;    // lookups that the cache answered
  std::uint64_t misses = 0;  // those that it did not, whether or not a file was then read
  std::uint64_t blocks = 0;  // decoded for them
};

}  // namespace awari
