#include "cli/shared_options.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdlib>

#include "awari/error.h"
#include "db/folder.h"
#include "game/notation.h"
#include "game/rule_names.h"

namespace awari {
namespace {

// An empty variable counts as one that is not set.
std::optional<std::string> Environment(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr && *value != '\0' ? std::optional<std::string>(value) : std::nullopt;
}

// Empty where there is no home, as in some containers.
std::filesystem::path DefaultFolder() {
  const std::filesystem::path data = Environment("XDG_DATA_HOME").value_or("");
  if (data.is_absolute()) return data / "awari";
  const auto home = Environment("HOME");
  return home ? std::filesystem::path(*home) / ".local/share/awari" : std::filesystem::path();
}

std::string ShellWord(const std::string& word) {
  constexpr std::string_view kSafe =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-./:_";
  if (word.find_first_not_of(kSafe) == std::string::npos) return word;
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + '\'';
}

}  // namespace

Rules ChosenRules(const Arguments& arguments, std::optional<Rules> implied) {
  if (const auto named = arguments.Text("rules")) return ParseRules(*named);
  if (implied) return *implied;
  try {
    return ParseRules(Environment("AWARI_RULES").value_or("awari"));
  } catch (const Error& error) {
    throw Error(error.Code(), fmt::format("$AWARI_RULES: {}", error.what()));
  }
}

std::vector<Rules> RulesToInspect(const Arguments& arguments) {
  if (arguments.Has("rules") || arguments.Has("stones") || Environment("AWARI_RULES")) {
    return {ChosenRules(arguments)};
  }
  return {kAllRules.begin(), kAllRules.end()};
}

std::string NoTablesMessage(const Arguments& arguments, const std::filesystem::path& folder) {
  const std::vector<Rules> rules = RulesToInspect(arguments);
  return fmt::format("{} has no {}tables. '{}' builds some in seconds.",
                     folder.empty() ? "The default folder" : folder.string(),
                     rules.size() == 1 ? fmt::format("{} ", RulesName(rules.front())) : "",
                     BuildCommandLine(arguments, rules.front(), /*stones=*/20));
}

std::optional<std::string> NamedFolder(const Arguments& arguments) {
  auto named = arguments.Text("db");
  if (named && named->empty()) throw Error(ErrorCode::kBadInput, "--db is empty. Name a folder.");
  return named ? named : Environment("AWARI_DB");
}

std::filesystem::path FolderToWrite(const Arguments& arguments) {
  if (const auto named = NamedFolder(arguments)) return *named;
  if (auto folder = DefaultFolder(); !folder.empty()) return folder;
  throw Error(ErrorCode::kBadInput, "$HOME is not set. Name a folder for the tables with --db.");
}

std::filesystem::path FolderToRead(const Arguments& arguments) {
  const auto named = NamedFolder(arguments);
  if (!named) return DefaultFolder();
  std::error_code cause;
  if (std::filesystem::is_directory(*named, cause)) return *named;
  throw Error(ErrorCode::kBadInput,
              fmt::format("{} ({}): {}. Name a folder that 'awari build' has written to.", *named,
                          arguments.Has("db") ? "--db" : "$AWARI_DB",
                          cause ? cause.message() : "Not a folder"));
}

std::uint64_t ChosenMemoryCap(const Arguments& arguments) {
  const auto bytes = arguments.Bytes("memory");
  return bytes ? std::max<std::uint64_t>(1, *bytes) : 0;
}

std::optional<Digits> ChosenDigits(const Arguments& arguments) {
  const auto named = arguments.Text("digits");
  return named ? std::optional(ParseDigits(*named)) : std::nullopt;
}

Game ChosenGame(const Arguments& arguments, Setup setup) {
  if (!setup.digits) setup.digits = ChosenDigits(arguments);
  const auto implied = setup.only_oware ? std::optional(Rules::kOware) : std::nullopt;
  return PlaySetup(ChosenRules(arguments, implied), setup);
}

Game ChosenGame(const Arguments& arguments, std::span<const std::string> operands) {
  if (operands.empty()) return Game(ChosenRules(arguments));
  return ChosenGame(arguments, ParseSetup(fmt::format("{}", fmt::join(operands, " "))));
}

std::string BuildCommandLine(const std::filesystem::path& folder, bool name_folder, Rules rules,
                             int stones) {
  return fmt::format("awari build --rules {} --stones {}{}{}", RulesName(rules), stones,
                     HasPackedTables(folder, rules) ? " --pack" : "",
                     name_folder ? " --db " + ShellWord(folder) : "");
}

std::string BuildCommandLine(const Arguments& arguments, Rules rules, int stones) {
  return BuildCommandLine(NamedFolder(arguments).value_or(DefaultFolder()), arguments.Has("db"),
                          rules, stones);
}

}  // namespace awari
