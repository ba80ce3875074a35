// UCI's options.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "awari/rules.h"
#include "engine/engine.h"

namespace awari {

struct UciSettings {
  std::filesystem::path folder;
  Rules rules = Rules::kOware;
  int table_megabytes = 256;  // for expanded tables
  int hash_megabytes = 32;
  int threads = 1;
  int level = kStrongestLevel;

  bool operator==(const UciSettings&) const = default;
};

// The `option` lines, with these settings as the defaults.
std::vector<std::string> DescribeSettings(const UciSettings& settings);

// The settings after `setoption` with this text, "name NAME value VALUE". Throws Error(kBadInput).
UciSettings WithOption(UciSettings settings, std::string_view text);

}  // namespace awari
