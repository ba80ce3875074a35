// Positions and moves as text. docs/commands.md lists the forms.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/game.h"
#include "game/recorded_move.h"

namespace awari {

inline constexpr std::size_t kMaxPositionBytes = std::size_t{1} << 16;

// What a text says before any rules are chosen: a position, and the moves to play from it.
struct Setup {
  Position start;
  std::vector<RecordedMove> moves;
  std::optional<Digits> digits;  // if it is known how the moves number their pits
  bool only_oware = false;       // written in the form of a program that plays nothing else
};

// Reads any form of a position, with or without "moves" in any notation of a record. Throws
// Error(kBadInput).
Setup ParseSetup(std::string_view text);

// Plays the moves. Throws Error(kBadInput), naming the first illegal one.
Game PlaySetup(Rules rules, const Setup& setup, Majority majority = Majority::kOfStonesInPlay);

// 0 to 5 for a pit's letter in either case.
std::optional<int> PitOfLetter(char letter);

// Aualé's form or, where the stores are unknown, twelve numbers with the mover's pits first.
std::string FormatPosition(const Position& position);

// The start and "moves ...": the text that ParseSetup and PlaySetup make this game of again.
std::string FormatSetup(const Game& game);

// Zodi's notation, pit(sown) captured: "C(4) 2".
std::string FormatPly(const Ply& ply);

// As OGN has it: "C+2", or "C" if nothing is captured.
std::string FormatOgnPly(const Ply& ply);

// South's first: "26-22" or "24.5-23.5".
std::string FormatScore(const Score& score);

// For scripts: "no-move", "repetition" or "majority"; empty for kNone.
std::string_view EndingName(Ending ending);

// For people, of a game that is over: why it ended, and who won by what score.
std::string DescribeEnding(const Game& game);

}  // namespace awari
