// For boards that come from another program, which may have put any bytes in them.
#pragma once

#include <cstdint>
#include <string>

#include "awari/board.h"
#include "awari/error.h"

namespace awari {

// Board::Stones would wrap round on such a board, so this adds the pits up in pairs.
constexpr bool IsPossible(const Board& board) {
  constexpr std::uint64_t kSmallPits = 0x3f3f3f3f3f3f;
  constexpr std::uint64_t kEvenPits = 0x00ff00ff00ff;
  const std::uint64_t both = (board.mover + board.opponent).Bytes();
  const std::uint64_t pairs = (both & kEvenPits) + (both >> 8 & kEvenPits);
  return ((board.mover.Bytes() | board.opponent.Bytes()) & ~kSmallPits) == 0 &&
         pairs * 0x0001000100010001 >> 48 <= kMaxStones;
}

// `name` is what the caller knows the board as, such as "board 7".
[[noreturn]] inline void ThrowImpossible(const std::string& name) {
  throw Error(ErrorCode::kBadInput,
              name + " is impossible: its twelve pits must hold 0 to 48 stones in all.");
}

}  // namespace awari
