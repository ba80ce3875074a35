#include <chrono>
#include <span>

#include "awari/error.h"
#include "cli/command.h"
#include "cli/output.h"
#include "cli/quantities.h"
#include "cli/shared_options.h"
#include "game/notation.h"
#include "game/perft.h"
#include "game/rule_names.h"

namespace awari {
namespace {

ExitStatus RunPerft(const Arguments& arguments) {
  const std::span operands(arguments.Operands());
  if (operands.empty()) {
    throw Error(ErrorCode::kBadInput, "the depth is missing. Try 'awari perft 9'.");
  }
  const int depth = static_cast<int>(ParseCount("the depth", operands[0], 0, kMaxPerftDepth));
  Game game = ChosenGame(arguments, operands.subspan(1));
  Print("Rules: {}\nPosition: {}\n", RulesName(game.GetRules()), FormatPosition(game.Current()));

  const auto start = std::chrono::steady_clock::now();
  std::uint64_t leaves = depth == 0 ? 1 : 0;
  for (const Move& move : depth == 0 ? MoveList{} : game.Moves()) {
    const Ply ply = game.Play(move.pit);
    const std::uint64_t below = CountLeaves(game, depth - 1);
    game.Undo();
    Print("{}: {}\n", ply.Letter(), below);
    FlushOutput();
    leaves += below;
  }
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
  Note(fmt::format("{:.3f} s, {:.1f} million leaves a second", time.count(),
                   leaves == 0 ? 0.0 : leaves / time.count() / 1e6));
  Print("Leaves at depth {}: {}\n", depth, leaves);
  return ExitStatus::kDone;
}

}  // namespace

Command PerftCommand() {
  return {
      .name = "perft",
      .summary = "Count the leaves of the move tree, to check or time a move generator",
      .operands = "DEPTH [POSITION]",
      .description =
          "Counts the lines of exactly DEPTH plies from the start or POSITION, by first move and "
          "in\n"
          "all, on one thread. A game that ends sooner counts for nothing.",
      .examples = {"awari perft 11", "awari perft 6 --rules zodi 0 1 4 19 4 2 1 1 3 0 1 0"},
      .run = RunPerft,
  };
}

}  // namespace awari
