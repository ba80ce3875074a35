#pragma once

#include <random>
#include <string_view>

#include "game/game.h"
#include "game/notation.h"

namespace awari {

// A position in any form, with any moves after it played.
inline Game GameOf(Rules rules, std::string_view text) {
  return PlaySetup(rules, ParseSetup(text));
}

// Random legal moves to the game's end.
inline Game RandomGame(Rules rules, const Position& start, std::mt19937& random) {
  Game game(rules, start);
  while (!game.Over())
    game.Play(game.Moves()[static_cast<int>(random() % game.Moves().size())].pit);
  return game;
}

}  // namespace awari
