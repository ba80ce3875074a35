// Boards and answers as people read them in a terminal.
#pragma once

#include <span>
#include <string>

#include "engine/report/answer.h"

namespace awari {

// Four lines, as South sees it.
std::string DrawBoard(const Game& game);

// "+3" if exact; otherwise "about +3 (proved -1 to +7)", with only the bounds that are worth
// showing for a board of that many stones.
std::string FormatBounds(Bounds bounds, int stones);

// "F a+2 B", with the captures as OGN writes them.
std::string FormatLine(std::span<const Ply> plies);

// The board, the value, every move and any line.
std::string FormatAnswer(const Game& game, const Answer& answer);

// One line, with tabs between the position, the rules, the value, the result and the moves.
std::string FormatAnswerRow(const Answer& answer);

}  // namespace awari
