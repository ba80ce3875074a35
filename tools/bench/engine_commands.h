// The commands of awari-bench-engine.
#pragma once

#include "cli/command.h"
#include "engine/random_boards.h"
#include "game/game.h"

namespace awari {

Command MatchCommand();
Command RootLatencyCommand();
Command BestMovesCommand();
Command SettledCommand();

inline constexpr Option kSeedOption = {"seed", "N", "of all that is random (default: 1)"};

inline Random SeededRandom(const Arguments& arguments) {
  return Random(arguments.LargeCount(kSeedOption.name).value_or(1));
}

// A game after that many random moves, none of them a capture.
inline Game RandomOpening(Rules rules, int plies, Random& random) {
  Game game(rules);
  while (std::ssize(game.Plies()) < plies) {
    if (game.Play(RandomMove(game.Moves(), random).pit).captured > 0) game = Game(rules);
  }
  return game;
}

}  // namespace awari
