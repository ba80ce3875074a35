#pragma once

#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>
#include <string>

#include "solver/build/build.h"

namespace awari {

#ifdef NDEBUG
inline constexpr bool kSlowBuild = false;
#else
inline constexpr bool kSlowBuild = true;  // with sanitizers
#endif

// With it, a table of 9 stones has splits of many tiles, and pairs of many batches.
inline constexpr Grain kFineGrain{.threads = 2, .tile_lines = 128, .thread_bytes = 20 << 10};

inline ErrorCode CodeOfBuild(const BuildOptions& options) {
  try {
    BuildTables(options);
  } catch (const Error& error) {
    return error.Code();
  }
  throw std::logic_error("the build did not fail");
}

// The bytes of each table file, by name.
inline std::map<std::string, std::string> TableBytes(const std::filesystem::path& folder) {
  std::map<std::string, std::string> files;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().extension() != ".awt") continue;
    std::ostringstream bytes;
    bytes << std::ifstream(entry.path(), std::ios::binary).rdbuf();
    files[entry.path().filename()] = bytes.str();
  }
  return files;
}

}  // namespace awari
