// Reads positions, and the parts that they are made of. Every text is in lower case, with plain
// punctuation, and every call throws Error(kBadInput) with the cause.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "awari/error.h"
#include "game/notation.h"

namespace awari {

// A-F, then a-f.
using PitCounts = std::array<int, kBoardPits>;

// Brackets and quotes are what a list printed by a script, or a cell of a spreadsheet, comes in.
inline constexpr std::string_view kListSeparators = " \t\r\n\v\f,;()[]{}\"'";

[[noreturn]] inline void Refuse(const std::string& cause) {
  throw Error(ErrorCode::kBadInput, cause);
}

int ReadStones(std::string_view word);
Side ReadTurn(std::string_view word);
Position MakePosition(const PitCounts& counts, Side side, std::optional<Stores> stores);

// Any form, without moves.
Setup ReadPosition(std::string_view text);

}  // namespace awari
