#include "uci/settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "awari/error.h"
#include "cli/quantities.h"
#include "game/rule_names.h"
#include "game/text.h"

namespace awari {
namespace {

struct Spin {
  std::string_view name;
  int UciSettings::*setting;
  int least;
  int most;
};

constexpr std::array<Spin, 4> kSpins = {{
    {"Hash", &UciSettings::hash_megabytes, 1, 4096},
    {"TableMemory", &UciSettings::table_megabytes, 0, 1 << 22},
    {"Threads", &UciSettings::threads, 1, 256},
    {"Level", &UciSettings::level, kWeakestLevel, kStrongestLevel},
}};

// Clients set these as a matter of course. There is no book, and `go ponder` needs no notice.
constexpr std::array<std::string_view, 2> kIdleSwitches = {"OwnBook", "Ponder"};

std::filesystem::path ExistingFolder(std::string_view value) {
  if (value.empty() || value == "<empty>") return {};
  std::error_code ignored;
  if (std::filesystem::is_directory(value, ignored)) return value;
  throw Error(ErrorCode::kBadInput, fmt::format("there is no folder {}.", Quoted(value)));
}

}  // namespace

std::vector<std::string> DescribeSettings(const UciSettings& settings) {
  std::string rules =
      fmt::format("option name Rules type combo default {}", RulesName(settings.rules));
  for (const Rules each : kAllRules) rules += fmt::format(" var {}", RulesName(each));
  std::vector<std::string> lines = {
      rules, "option name Folder type string default " +
                 (settings.folder.empty() ? "<empty>" : Printable(settings.folder.string()))};
  for (const Spin& spin : kSpins) {
    lines.push_back(fmt::format("option name {} type spin default {} min {} max {}", spin.name,
                                settings.*spin.setting, spin.least, spin.most));
  }
  for (const std::string_view name : kIdleSwitches) {
    lines.push_back(fmt::format("option name {} type check default false", name));
  }
  return lines;
}

UciSettings WithOption(UciSettings settings, std::string_view text) {
  const std::vector<std::string_view> words = SplitWords(text);
  if (words.size() < 2 || LowerCase(words[0]) != "name") {
    throw Error(ErrorCode::kBadInput, "write 'setoption name NAME value VALUE'.");
  }
  // Both the name and the value may hold blanks.
  const auto keyword =
      std::ranges::find_if(words.begin() + 2, words.end(),
                           [](std::string_view word) { return LowerCase(word) == "value"; });
  const std::string_view name(words[1].begin(), std::prev(keyword)->end());
  const std::string_view value =
      keyword == words.end() ? "" : Trimmed({keyword->end(), text.end()});
  const auto is = [&](std::string_view option) { return LowerCase(name) == LowerCase(option); };

  if (const auto spin = std::ranges::find_if(kSpins, is, &Spin::name); spin != kSpins.end()) {
    settings.*spin->setting =
        static_cast<int>(ParseCount(spin->name, value, spin->least, spin->most));
  } else if (is("Rules")) {
    settings.rules = ParseRules(value);
  } else if (is("Folder") && keyword != words.end()) {
    settings.folder = ExistingFolder(value);
  } else if (is("Folder")) {
    throw Error(ErrorCode::kBadInput, "Folder needs a value; <empty> stands for none.");
  } else if (std::ranges::none_of(kIdleSwitches, is)) {
    throw Error(ErrorCode::kBadInput,
                fmt::format("unknown option {}. 'uci' lists them.", Quoted(name)));
  } else if (LowerCase(value) != "true" && LowerCase(value) != "false") {
    throw Error(ErrorCode::kBadInput,
                fmt::format("{} is true or false, not {}.", name, Quoted(value)));
  }
  return settings;
}

}  // namespace awari
