#pragma once

#include "engine/report/json.h"
#include "game/game.h"

namespace awari {

// Every position and move of the game, with all that it takes to draw them without knowing the
// rules: where each stone falls, which pits are captured, and why a pit cannot be sown.
Json FramesJson(const Game& game);

}  // namespace awari
