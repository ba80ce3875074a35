// A move as someone wrote it down, in any notation, and how it is held against the board.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "game/game.h"

namespace awari {

struct RecordedMove {
  int pit = 0;
  int line = 0;  // of the text, from 1
  // What else the notation says of the move. If the board says otherwise, the record is wrong.
  std::optional<Side> side;
  std::optional<int> sown;
  // A mismatch in these is only a doubt: the game may be tried by other rules.
  std::optional<int> captured;
  std::optional<int> last_pit;  // where the sowing ends: A to F, then a to f, as 0 to 11
  bool in_digits = false;       // `pit` is still the number that was written
};

// Fewer bare moves than this could be legal by chance, or be no moves at all.
inline constexpr std::size_t kTellingPlies = 6;

// Each of these is empty if nothing is amiss, and otherwise a sentence for the user.
std::optional<std::string> WhyNotAsWritten(const Position& position, const RecordedMove& move);
std::optional<std::string> WhyDoubted(const Ply& ply, const RecordedMove& move, bool ends_game);

// How pits are numbered: the mover's six, or all twelve from A to f.
struct Digits {
  int first = 0;
  int last = 0;
};
inline constexpr std::array<Digits, 4> kAllDigits = {{{0, 5}, {1, 6}, {0, 11}, {1, 12}}};

// Such as "0-5". Throws Error(kBadInput).
Digits ParseDigits(std::string_view name);

// The moves as far as their digits are pits by that numbering. Letters stay as they are.
std::vector<RecordedMove> Numbered(std::span<const RecordedMove> moves, Digits digits);

// Whoever owns the first move's pit opens a game that names no start.
Position StartOf(const std::optional<Position>& start, std::span<const RecordedMove> moves);

struct Reading {
  std::vector<RecordedMove> moves;  // none is in digits
  std::string fault;                // if not empty, why the rest could not be read
};

// Reads any digits by the numbering given or else by the only one that can be meant.
Reading ReadDigits(Rules rules, const std::optional<Position>& start,
                   std::span<const RecordedMove> moves, std::optional<Digits> digits);

}  // namespace awari
