// A command of the program. To add one, write NAME_command.cpp with `Command NameCommand()` in
// namespace awari, and add `awari_command(NAME)` to CMakeLists.txt.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "awari/error.h"
#include "cli/arguments.h"

namespace awari {

enum class ExitStatus : std::uint8_t { kDone = 0, kFailed = 1, kBadInput = 2 };

inline ExitStatus ExitStatusOf(const Error& error) {
  return error.Code() == ErrorCode::kBadInput ? ExitStatus::kBadInput : ExitStatus::kFailed;
}

struct Command {
  std::string_view name;
  std::string_view summary;      // one line, for the list of commands
  std::string_view operands;     // such as "DEPTH [POSITION]"; if empty, any operand is refused
  std::string_view description;  // for --help, with its own line breaks
  std::vector<Option> options;   // beside --rules, --db and --help, which every command takes
  std::vector<std::string_view> examples;
  // An Error that it throws is printed, and gives the status that suits its code.
  ExitStatus (*run)(const Arguments&) = nullptr;
};

// All of a program's `main`: picks the command, reads its arguments, runs it and reports failure.
int RunProgram(std::string_view program, std::span<const Command> commands, int argc, char** argv);

}  // namespace awari
