#include "game/recorded_move.h"

#include <algorithm>

#include "awari/error.h"
#include "game/text.h"

namespace awari {
namespace {

std::string NameOfDigits(Digits digits) {
  return std::to_string(digits.first) + '-' + std::to_string(digits.last);
}

// What a numbering makes of a record.
struct Trial {
  Digits digits;
  std::vector<RecordedMove> moves;
  std::string letters;  // of the moves that are legal
  bool sides_alternate = true;

  bool Legal() const { return letters.size() == moves.size(); }
};

Trial Try(Rules rules, const std::optional<Position>& start, std::span<const RecordedMove> moves,
          Digits digits) {
  Trial trial{digits, Numbered(moves, digits)};
  Position position = StartOf(start, trial.moves);
  bool legal = true;
  for (const RecordedMove& move : trial.moves) {
    trial.sides_alternate &= move.side.value_or(position.side) == position.side;
    const MoveList choices = legal ? LegalMoves(rules, position.board) : MoveList();
    const Move* const played = std::ranges::find(choices, move.pit, &Move::pit);
    legal = played != choices.end() && !WhyNotAsWritten(position, move);
    if (legal) {
      trial.letters += PitLetter(position.side, move.pit);
      position.board = played->next;
    }
    position.side = Other(position.side);
  }
  return trial;
}

Reading ReadBy(std::span<const RecordedMove> moves, Digits digits) {
  Reading reading{Numbered(moves, digits)};
  if (reading.moves.size() == moves.size()) return reading;
  reading.fault = std::to_string(moves[reading.moves.size()].pit) + " is none of the pits " +
                  NameOfDigits(digits) + '.';
  return reading;
}

std::string AskForDigits(const std::vector<Trial>& legal) {
  constexpr std::size_t kLettersShown = 8;
  std::string text = legal.empty() ? "no numbering of the pits makes these digits a legal game"
                                   : "these digits can be read in more than one way";
  for (const Trial& trial : legal) {
    text += (&trial == &legal.front() ? ": " : ", ") + NameOfDigits(trial.digits) + " gives " +
            trial.letters.substr(0, kLettersShown) +
            (trial.letters.size() > kLettersShown ? "..." : "");
  }
  return text +
         ". Say which is meant with --digits 0-5, 1-6, 0-11 or 1-12, or with a tag such as "
         "[Digits \"0-5\"] before the moves.";
}

}  // namespace

std::optional<std::string> WhyNotAsWritten(const Position& position, const RecordedMove& move) {
  if (move.side && *move.side != position.side) {
    return "It is " + std::string(SideName(position.side)) + "'s turn, and that pit is " +
           std::string(SideName(*move.side)) + "'s. Is a move missing?";
  }
  const int stones = position.board.mover[move.pit];
  if (move.sown && *move.sown != stones) {
    return "The record sows " + std::to_string(*move.sown) + ", but the pit holds " +
           std::to_string(stones) + ".";
  }
  return {};
}

// The count of a move that ends the game may include the final sweep, so it is not compared.
std::optional<std::string> WhyDoubted(const Ply& ply, const RecordedMove& move, bool ends_game) {
  if (!ends_game && move.captured && *move.captured != ply.captured) {
    return "captures " + std::to_string(ply.captured) + ", but the record says " +
           std::to_string(*move.captured) + ".";
  }
  if (!move.last_pit) return {};
  const int last = SownPits(ply).back();
  if (*move.last_pit == last) return {};
  return std::string("ends in pit ") + LetterOf(last) + ", but the record says " +
         LetterOf(*move.last_pit) + ". Are moves missing?";
}

Digits ParseDigits(std::string_view name) {
  for (const Digits digits : kAllDigits) {
    if (PlainPunctuation(Trimmed(name)) == NameOfDigits(digits)) return digits;
  }
  throw Error(ErrorCode::kBadInput,
              "the digits are " + Quoted(name) + ", but must be 0-5, 1-6, 0-11 or 1-12.");
}

std::vector<RecordedMove> Numbered(std::span<const RecordedMove> moves, Digits digits) {
  std::vector<RecordedMove> numbered;
  for (RecordedMove move : moves) {
    if (move.in_digits) {
      if (move.pit < digits.first || move.pit > digits.last) break;
      const int place = move.pit - digits.first;
      if (digits.last > kRowPits) move.side = OwnerOf(place);
      move.pit = place % kRowPits;
      move.in_digits = false;
    }
    numbered.push_back(move);
  }
  return numbered;
}

Position StartOf(const std::optional<Position>& start, std::span<const RecordedMove> moves) {
  Position usual = StartPosition();
  if (!moves.empty()) usual.side = moves.front().side.value_or(Side::kSouth);
  return start.value_or(usual);
}

Reading ReadDigits(Rules rules, const std::optional<Position>& start,
                   std::span<const RecordedMove> moves, std::optional<Digits> digits) {
  if (moves.empty() || !moves.front().in_digits) return {{moves.begin(), moves.end()}};
  if (digits) return ReadBy(moves, *digits);
  std::vector<Trial> legal;
  std::vector<Digits> fitting;
  for (const Digits each : kAllDigits) {
    Trial trial = Try(rules, start, moves, each);
    if (trial.moves.size() < moves.size() || !trial.sides_alternate) continue;
    fitting.push_back(each);
    if (trial.Legal() && std::ranges::count(legal, trial.letters, &Trial::letters) == 0) {
      legal.push_back(std::move(trial));
    }
  }
  if (legal.size() == 1) return {legal.front().moves};
  // Then the record has an illegal move, which its replay will name. A few digits may be anything.
  if (fitting.size() == 1 && moves.size() >= kTellingPlies) return ReadBy(moves, fitting.front());
  return {.fault = AskForDigits(legal)};
}

}  // namespace awari
