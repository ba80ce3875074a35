#include "game/position.h"

#include <string>

#include "awari/error.h"

namespace awari {

Position StartPosition(int stones_a_pit) {
  if (stones_a_pit < 1 || stones_a_pit > kUsualStonesAPit) {
    throw Error(ErrorCode::kBadInput, "a game starts with 1 to 4 stones a pit, not " +
                                          std::to_string(stones_a_pit) + ".");
  }
  Pits pits;
  pits.fill(static_cast<std::uint8_t>(stones_a_pit));
  return {Board::FromPits(pits), Side::kSouth, Stores{}};
}

}  // namespace awari
