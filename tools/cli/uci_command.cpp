#include <atomic>
#include <exception>
#include <mutex>

#include "cli/command.h"
#include "cli/input.h"
#include "cli/open_tablebase.h"
#include "cli/output.h"
#include "cli/shared_options.h"
#include "uci/session.h"

namespace awari {
namespace {

ExitStatus RunUci(const Arguments& arguments) {
  const UciSettings settings = {
      .folder = FolderToRead(arguments),
      .rules = ChosenRules(arguments, Rules::kOware),
      .level = arguments.Count("level", kWeakestLevel, kStrongestLevel).value_or(kStrongestLevel)};

  std::mutex output;
  std::atomic<bool> client_gone = false;
  const auto send = [&](const std::string& line) {
    const std::lock_guard lock(output);
    try {
      WriteOutput(line + '\n');
      FlushOutput();
    } catch (const std::exception&) {
      client_gone = true;
    }
  };
  const auto open = [](const std::filesystem::path& folder, Rules rules,
                       std::uint64_t resident_bytes, bool load_on_use) {
    return OpenTablebase(folder, rules, {resident_bytes}, load_on_use);
  };
  UciSession session(settings, open, send);
  Input input("-");
  while (const std::optional<std::string_view> line = input.ReadLine(kLongestUciLine)) {
    if (client_gone || !session.Obey(*line)) break;
  }
  session.FinishSearch();
  return client_gone ? ExitStatus::kFailed : ExitStatus::kDone;
}

}  // namespace

Command UciCommand() {
  return {
      .name = "uci",
      .summary = "Be the engine of a program such as Aualé",
      .description =
          "Speaks the Universal Chess Interface on standard input and output. The rules are oware\n"
          "unless --rules or the Rules option says otherwise.",
      .options = {{"level", "N", "from 1, which a child can beat, to 5 (default: 5)"}},
      .examples = {"printf 'position startpos moves Ff\\ngo movetime 500\\n' | awari uci"},
      .run = RunUci,
  };
}

}  // namespace awari
