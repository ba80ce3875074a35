// Game records: OGN, which is Aualé's format, and the looser forms that docs/commands.md lists.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "game/game.h"
#include "game/recorded_move.h"

namespace awari {

inline constexpr std::size_t kMaxRecordBytes = std::size_t{16} << 20;
inline constexpr std::size_t kMaxRecordGames = 100'000;
inline constexpr std::size_t kMaxRecordPlies = 20'000;

struct Tag {
  std::string name;
  std::string value;

  bool operator==(const Tag&) const = default;
};

// One game as it is written, which is not to say that it can be played.
struct Record {
  std::vector<Tag> tags;          // with South and North, also where it calls the players otherwise
  std::optional<Rules> rules;     // if a Variant tag or the notation gives them
  std::optional<Digits> digits;   // if a Digits tag gives them
  std::optional<Position> start;  // if it names one
  std::size_t first_number = 1;   // of its first move
  std::vector<RecordedMove> moves;  // the main line, without comments and variations
  std::string fault;                // if not empty, why the text after these moves is unreadable
};

// The value of the tag of that name, in either letter case; empty if it is absent or "?".
std::string TagValue(const Record& record, std::string_view name);

// Every game of the text, in order. A fault spoils only the rest of its own game. Throws
// Error(kBadInput) if there is no game at all, or the text is over the limits of bytes or games.
std::vector<Record> ParseRecords(std::string_view text);

// One game's moves, with no tag but Digits. Throws Error(kBadInput) for any fault.
Record ParseMoveText(std::string_view text);

struct Replay {
  Game game;          // as far as it could be played
  std::string fault;  // empty if that is to the record's end; else the move number and the cause
  std::string doubt;  // the first sign, if any, that the game was played by other rules
};

// Plays the record, on through any repetition or majority that its players went through.
// `digits` are for one that has no tag for them.
Replay ReplayRecord(Rules rules, const Record& record, std::optional<Digits> digits = {});

// The number that OGN gives a ply, counted from 0. Whoever opens, a number covers two plies.
constexpr std::size_t MoveNumber(std::size_t ply, std::size_t first = 1) { return ply / 2 + first; }

// OGN. Variant, Result and FEN come from the game, and replace any such among `tags`.
std::string FormatRecord(const Game& game, std::span<const Tag> tags = {});

}  // namespace awari
