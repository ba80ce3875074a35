#include "cli/command.h"

#include <algorithm>
#include <csignal>
#include <new>
#include <string>

#include "awari/error.h"
#include "cli/manual.h"
#include "cli/output.h"
#include "cli/shared_options.h"
#include "game/text.h"

namespace awari {
namespace {

bool AsksForHelp(std::string_view word) { return word == "--help" || word == "-h"; }

std::vector<Option> AllOptions(const Command& command) {
  std::vector<Option> options = command.options;
  options.insert(options.end(), kSharedOptions.begin(), kSharedOptions.end());
  return options;
}

std::string ProgramHelp(std::string_view program, std::span<const Command> commands) {
  std::string help =
      fmt::format("{}\n\nUsage: {} COMMAND [OPTIONS]\n\nCommands:\n", AWARI_DESCRIPTION, program);
  for (const Command& command : commands) {
    help += fmt::format("  {:<8} {}\n", command.name, command.summary);
  }
  return help +
         fmt::format("\n'{} COMMAND --help' gives a command's options and examples.", program);
}

void PrintCommandHelp(std::string_view program, const Command& command) {
  Print("Usage: {} {} {}{}[OPTIONS]\n\n", program, command.name, command.operands,
        command.operands.empty() ? "" : " ");
  Print("{}\n\n", command.description.empty() ? command.summary : command.description);
  Print("Options:\n{}\nExamples:\n", DescribeOptions(AllOptions(command)));
  for (const std::string_view example : command.examples) Print("  {}\n", example);
}

// Takes the command's name out of the words. Only the shared options may stand before it.
const Command& TakeCommand(std::string_view program, std::span<const Command> commands,
                           std::vector<std::string>& words) {
  std::size_t at = 0;
  while (at < words.size() && words[at].starts_with("--")) {
    at += words[at] == "--rules" || words[at] == "--db" ? 2 : 1;
  }
  if (at >= words.size()) {
    throw Error(ErrorCode::kBadInput, "no command given.\n\n" + ProgramHelp(program, commands));
  }
  const auto command = std::ranges::find(commands, words[at], &Command::name);
  if (command == commands.end()) {
    throw Error(ErrorCode::kBadInput, fmt::format("unknown command {}. '{} --help' lists them.",
                                                  Quoted(words[at]), program));
  }
  words.erase(words.begin() + at);
  return *command;
}

ExitStatus Dispatch(std::string_view program, std::span<const Command> commands,
                    std::vector<std::string> words) {
  if (!words.empty() && (words[0] == "help" || AsksForHelp(words[0]))) words[0] = "--help";
  if (words.size() == 1 && (words[0] == "--help" || words[0] == "--version")) {
    Print("{}\n", words[0] == "--help" ? ProgramHelp(program, commands)
                                       : fmt::format("{} {}", program, AWARI_VERSION));
    return ExitStatus::kDone;
  }
  if (words.size() == 1 && words[0] == "--manual") {  // for the installation
    Print("{}\n", ManualPage(program, commands));
    return ExitStatus::kDone;
  }
  const Command& command = TakeCommand(program, commands, words);
  if (std::ranges::any_of(words, AsksForHelp)) {
    PrintCommandHelp(program, command);
    return ExitStatus::kDone;
  }
  const Arguments arguments(words, AllOptions(command));
  if (command.operands.empty() && !arguments.Operands().empty()) {
    throw Error(ErrorCode::kBadInput,
                fmt::format("'{}' takes only options, not {}. See --help.", command.name,
                            Quoted(arguments.Operands().front())));
  }
  return command.run(arguments);
}

}  // namespace

int RunProgram(std::string_view program, std::span<const Command> commands, int argc, char** argv) {
  // A write that fails should be an error to handle, not the death of the process.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    const ExitStatus status = Dispatch(program, commands, {argv + 1, argv + argc});
    FlushOutput();
    return static_cast<int>(status);
  } catch (const ClosedPipe&) {
    return static_cast<int>(ExitStatus::kFailed);
  } catch (const Error& error) {
    Note(fmt::format("{}: {}", program, error.what()));
    return static_cast<int>(ExitStatusOf(error));
  } catch (const std::bad_alloc&) {
    Note(fmt::format("{}: out of memory. Close other programs or ask for less.", program));
  } catch (const std::exception& error) {
    Note(fmt::format("{}: {}", program, error.what()));
  }
  return static_cast<int>(ExitStatus::kFailed);
}

}  // namespace awari
