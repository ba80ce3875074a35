// Plays a record.
#include "awari/error.h"
#include "game/record.h"
#include "game/text.h"

namespace awari {

Replay ReplayRecord(Rules rules, const Record& record, std::optional<Digits> digits) {
  const Reading reading =
      ReadDigits(rules, record.start, record.moves, record.digits ? record.digits : digits);
  const std::vector<RecordedMove>& moves = reading.moves;
  Replay replay{Game(rules, StartOf(record.start, moves)), record.fault};
  // Text that is no record at all may begin with a number, and then the digits are not the cause.
  if (!reading.fault.empty() && (record.fault.empty() || !moves.empty())) {
    replay.fault = "line " + std::to_string(record.moves[moves.size()].line) + ": " + reading.fault;
  }
  if (const std::string variant = TagValue(record, "Variant"); !variant.empty() && !record.rules) {
    replay.doubt = "the Variant " + Quoted(variant) + " is none of Oware Abapa, Awari and Zodi.";
  }
  for (const RecordedMove& move : moves) {
    const Position position = replay.game.Current();
    const std::size_t number = MoveNumber(replay.game.Plies().size(), record.first_number);
    const auto name = [&] {
      return "line " + std::to_string(move.line) + ": move " + std::to_string(number) + ", " +
             PitLetter(move.side.value_or(position.side), move.pit);
    };
    try {
      if (const auto why = WhyNotAsWritten(position, move)) throw Error(ErrorCode::kBadInput, *why);
      replay.game.PlayOn(move.pit);
    } catch (const Error& error) {
      replay.fault = name() + ", is illegal. " + error.what();
      break;
    }
    const bool ends_game = replay.game.Over() && &move == &moves.back();
    const auto doubt = WhyDoubted(replay.game.Plies().back(), move, ends_game);
    if (doubt && replay.doubt.empty()) replay.doubt = name() + ", " + *doubt;
  }
  return replay;
}

}  // namespace awari
