// --rules and --db, which every command takes, and the position among a command's operands.
#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "awari/rules.h"
#include "cli/arguments.h"
#include "game/notation.h"

namespace awari {

inline constexpr std::array<Option, 3> kSharedOptions = {{
    {"rules", "RULES", "awari, zodi or oware (default: $AWARI_RULES, then awari)"},
    {"db", "DIR", "the folder of tables (default: $AWARI_DB, then ~/.local/share/awari)"},
    {"help", "", "show this help"},
}};

// For the commands that read moves.
inline constexpr Option kDigitsOption = {
    "digits", "RANGE", "how moves in digits number the pits: 0-5, 1-6, 0-11 or 1-12"};
std::optional<Digits> ChosenDigits(const Arguments& arguments);

// The most threads that a build or a search takes.
inline constexpr int kMaxThreadsOption = 1024;

inline constexpr Option kNodesOption = {
    "nodes", "N", "limit the search by its nodes, for the same answer on every run of one thread"};

// For the commands that write tables. The cap is 0 if none is given.
inline constexpr Option kMemoryCapOption = {
    "memory", "SIZE", "cap on resident memory, such as 8G (default: 3/4 of what is free)"};
std::uint64_t ChosenMemoryCap(const Arguments& arguments);

// --rules; then the rules that the input implies, if any; then $AWARI_RULES; then awari.
Rules ChosenRules(const Arguments& arguments, std::optional<Rules> implied = {});

// For the commands that look a folder over: the chosen rules or, where the user has named neither
// rules nor --stones, all of them.
std::vector<Rules> RulesToInspect(const Arguments& arguments);
std::string NoTablesMessage(const Arguments& arguments, const std::filesystem::path& folder);

// --db; then $AWARI_DB.
std::optional<std::string> NamedFolder(const Arguments& arguments);
// That; then "awari" in the XDG data directory.
std::filesystem::path FolderToWrite(const Arguments& arguments);
// The same, but one that the user named must exist.
std::filesystem::path FolderToRead(const Arguments& arguments);

// The game that a setup gives under the chosen rules.
Game ChosenGame(const Arguments& arguments, Setup setup);
// The same for a position in one operand or several; without any, the start.
Game ChosenGame(const Arguments& arguments, std::span<const std::string> operands);

// "awari build ...", quoted for a shell. It keeps a folder of packed tables packed.
std::string BuildCommandLine(const std::filesystem::path& folder, bool name_folder, Rules rules,
                             int stones);
// The same for the user's folder, to be run where this command was.
std::string BuildCommandLine(const Arguments& arguments, Rules rules, int stones);

}  // namespace awari
