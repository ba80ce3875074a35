#include <random>

#include "awari/error.h"
#include "cli/command.h"
#include "cli/output.h"
#include "cli/play_session.h"
#include "cli/shared_options.h"
#include "cli/signals.h"
#include "game/text.h"

namespace awari {
namespace {

Game ChosenOpening(const Arguments& arguments) {
  const auto stones_a_pit = arguments.Count("stones", 1, kUsualStonesAPit);
  if (!stones_a_pit) return ChosenGame(arguments, arguments.Operands());
  if (!arguments.Operands().empty()) {
    throw Error(ErrorCode::kBadInput, "give either a position or --stones, not both.");
  }
  return Game(ChosenRules(arguments), StartPosition(*stones_a_pit));
}

BySide<bool> ChosenComputerSides(const Arguments& arguments, Side first) {
  const std::string sides =
      LowerCase(arguments.Text("computer").value_or(std::string(SideName(Other(first)))));
  if (sides != "south" && sides != "north" && sides != "both" && sides != "none") {
    throw Error(ErrorCode::kBadInput,
                "--computer is " + Quoted(sides) + ", but must be south, north, both or none.");
  }
  return {sides == "south" || sides == "both", sides == "north" || sides == "both"};
}

ExitStatus RunPlay(const Arguments& arguments) {
  const Game game = ChosenOpening(arguments);
  const std::optional<std::string> save_path = arguments.Text("save");
  const PlayOptions options{
      .computer = ChosenComputerSides(arguments, game.Current().side),
      .names = {arguments.Text("south-name").value_or(""),
                arguments.Text("north-name").value_or("")},
      .level = arguments.Count("level", kWeakestLevel, kStrongestLevel).value_or(kStrongestLevel),
      .time = arguments.Time("time").value_or(std::chrono::seconds(1)),
      .engine = {.threads = arguments.Count("threads", 1, kMaxThreadsOption).value_or(1),
                 .seed = arguments.LargeCount("seed").value_or(std::random_device()())},
      .digits = ChosenDigits(arguments),
      .stop = save_path ? StopOnSignals() : nullptr,
  };
  TablesByRules tables(FolderToRead(arguments),
                       ChosenTableMemory(arguments, kResidentBytesForSearch));
  PlaySession session(game, options, tables);
  try {
    session.Run();
  } catch (...) {
    if (save_path) session.Save(*save_path);
    throw;
  }
  if (save_path) session.Save(*save_path);
  return ExitStatus::kDone;
}

}  // namespace

Command PlayCommand() {
  return {
      .name = "play",
      .summary = "Play a game in the terminal",
      .operands = "[POSITION]",
      .description =
          "Plays from the start or POSITION: you against the computer, two people, or the "
          "computer\n"
          "against itself. Type a pit's letter to sow it, or hint, go, undo, save FILE, load "
          "FILE,\n"
          "new, board, help or quit.",
      .options =
          {
              {"computer", "SIDE",
               "south, north, both or none (default: the side that moves second)"},
              {"level", "L", "1, which a child can beat, to 5 (the default)"},
              {"time", "TIME", "the most the computer thinks a move (default: 1s)"},
              {"threads", "T", "threads to think with (default: 1)"},
              {"stones", "N", "start with 1 to 4 stones a pit (default: 4)"},
              {"south-name", "NAME", "South's name in the saved game"},
              {"north-name", "NAME", "North's name in the saved game"},
              {"save", "FILE", "write the game there as OGN on leaving"},
              {"seed", "N", "make the mistakes of levels 1 to 4 repeatable"},
              kCacheOption,
              kDigitsOption,
          },
      .examples = {"awari play --level 2", "awari play --rules oware --computer south",
                   "awari play --computer both --stones 1 --save game.ogn"},
      .run = RunPlay,
  };
}

}  // namespace awari
