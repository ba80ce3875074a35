// A board with its two named players. South owns the pits A-F and North a-f:
//
//     f e d c b a     North
//     A B C D E F     South
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "awari/board.h"

namespace awari {

enum class Side : std::uint8_t { kSouth, kNorth };

constexpr Side Other(Side side) { return side == Side::kSouth ? Side::kNorth : Side::kSouth; }
constexpr std::string_view SideName(Side side) { return side == Side::kSouth ? "South" : "North"; }
constexpr char PitLetter(Side side, int pit) {
  return static_cast<char>((side == Side::kSouth ? 'A' : 'a') + pit);
}

// Of a pit among all twelve: A to F, then a to f, as 0 to 11.
constexpr Side OwnerOf(int place) { return place < kRowPits ? Side::kSouth : Side::kNorth; }
constexpr char LetterOf(int place) { return PitLetter(OwnerOf(place), place % kRowPits); }

template <typename T>
struct BySide {
  T south{};
  T north{};

  constexpr T& operator[](Side side) { return side == Side::kSouth ? south : north; }
  constexpr const T& operator[](Side side) const { return side == Side::kSouth ? south : north; }
  constexpr T LeadOf(Side side) const { return (*this)[side] - (*this)[Other(side)]; }
  constexpr bool operator==(const BySide&) const = default;
};

using Stores = BySide<int>;

// The board and the stores together hold at most kMaxStones.
struct Position {
  Board board;  // as `side` sees it
  Side side = Side::kSouth;
  std::optional<Stores> stores;  // empty if unknown, which is not the same as 0 and 0

  constexpr Half Row(Side owner) const { return owner == side ? board.mover : board.opponent; }
  constexpr bool operator==(const Position&) const = default;
};

inline constexpr int kUsualStonesAPit = kMaxStones / kBoardPits;

// South to move and empty stores. Throws Error(kBadInput) unless there are 1 to 4 stones a pit.
Position StartPosition(int stones_a_pit = kUsualStonesAPit);

}  // namespace awari
