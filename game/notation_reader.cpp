// The reading half of notation.h.
#include <algorithm>

#include "game/notation.h"
#include "game/position_reader.h"
#include "game/record.h"
#include "game/text.h"

namespace awari {
namespace {

// A list of letters may come in any brackets, which around a part of it are a comment or a
// variation.
void ReadMoveList(std::string_view text, Setup& setup) {
  const auto listed = [](char c) {
    return PitOfLetter(c) || kListSeparators.find(c) != std::string_view::npos;
  };
  text = Trimmed(text);
  const bool has_asides =
      text.find_first_of("({") != std::string_view::npos &&
      (text.find_first_of("([{") != 0 || text.find_last_of(")]}") + 1 != text.size());
  if (!has_asides && std::ranges::all_of(text, listed)) {
    for (const char c : text) {
      if (const std::optional<int> pit = PitOfLetter(c)) setup.moves.push_back({*pit});
    }
    return;
  }
  Record record = ParseMoveText(text);
  setup.moves = std::move(record.moves);
  setup.digits = record.digits;
  setup.only_oware |= record.rules == Rules::kOware;
  // Here a letter names a pit of the side to move, whatever its case.
  for (RecordedMove& move : setup.moves) {
    if (!move.last_pit) move.side.reset();
  }
}

}  // namespace

std::optional<int> PitOfLetter(char letter) {
  const int pit = LowerCase(letter) - 'a';
  return pit >= 0 && pit < kRowPits ? std::optional(pit) : std::nullopt;
}

Setup ParseSetup(std::string_view text) {
  constexpr std::string_view kMoves = "moves";
  try {
    if (text.size() > kMaxPositionBytes) Refuse("it is longer than the limit of 64 KiB.");
    RequireText(text);
    const std::string plain = LowerCase(PlainPunctuation(text));
    const std::size_t moves = plain.find(kMoves);
    Setup setup = ReadPosition(std::string_view(plain).substr(0, moves));
    if (moves != std::string::npos) ReadMoveList(plain.substr(moves + kMoves.size()), setup);
    return setup;
  } catch (const Error& error) {
    Refuse("position " + Quoted(Trimmed(text)) + ": " + error.what());
  }
}

Game PlaySetup(Rules rules, const Setup& setup, Majority majority) {
  const Reading reading = ReadDigits(rules, setup.start, setup.moves, setup.digits);
  if (!reading.fault.empty()) Refuse("the moves: " + reading.fault);
  Game game(rules, setup.start, majority);
  for (const RecordedMove& move : reading.moves) {
    const Position position = game.Current();
    const auto name = [&, number = game.Plies().size() + 1] {
      return "move " + std::to_string(number) + " of the list, " +
             PitLetter(move.side.value_or(position.side), move.pit) + ", ";
    };
    std::optional<std::string> reason = WhyNotAsWritten(position, move);
    if (!reason) reason = game.WhyIllegal(move.pit);
    if (reason) Refuse(name() + "is illegal. " + *reason);
    // The answer would be for another position than the writer's, and has no place for a warning.
    const Ply ply = game.Play(move.pit);
    if (const auto doubt = WhyDoubted(ply, move, game.Over())) Refuse(name() + *doubt);
  }
  return game;
}

}  // namespace awari
