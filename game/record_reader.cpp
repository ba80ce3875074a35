// Divides a record's tokens into games, and plays them.
#include <algorithm>
#include <array>
#include <utility>

#include "awari/error.h"
#include "game/record.h"
#include "game/record_tokens.h"
#include "game/rule_names.h"
#include "game/text.h"

namespace awari {
namespace {

using Moves = std::span<const RecordedMove>;

std::optional<Rules> RulesOfVariant(std::string_view variant) {
  const std::string name = LowerCase(variant);
  if (name.find("abapa") != std::string::npos) return Rules::kOware;
  for (const Rules rules : {Rules::kOware, Rules::kZodi, Rules::kAwari}) {
    if (name.find(RulesName(rules)) != std::string::npos) return rules;
  }
  return {};
}

// Whether, under some rule set, none of the moves from the start sows an empty pit.
bool CouldBeOneGame(Moves first, Moves then) {
  return std::ranges::any_of(kAllRules, [&](Rules rules) {
    Board board = StartPosition().board;
    const auto sow = [&](const RecordedMove& move) {
      if (board.mover[move.pit] == 0) return false;
      board = Play(rules, board, move.pit).next;
      return true;
    };
    return std::ranges::all_of(first, sow) && std::ranges::all_of(then, sow);
  });
}

// A letter's case names its side, unless the writer typed one case throughout, perhaps after a
// first capital.
bool CaseNamesSides(Moves moves) {
  if (moves.size() < 2) return true;
  const Moves rest = moves.size() == 2 ? moves : moves.subspan(1);
  return std::ranges::any_of(rest,
                             [&](const RecordedMove& move) { return move.side != rest[0].side; });
}

class RecordReader {
 public:
  void Read(const RecordToken& token) {
    using enum RecordToken::Kind;
    if (BeginsAnotherGame(token)) FinishGame();
    switch (token.kind) {
      case kTag:
        return AddTag(token);
      case kSetup:
        UseSetup(token.setup, token.line);
        return FinishGame();
      case kNumber:
        if (game_.plies_seen == 0) game_.first_number = std::max(1, token.number);
        game_.numbered = true;
        return;
      case kSquares:
        game_.has_squares = true;
        [[fallthrough]];
      case kMoves:
        return AddMoves(token.moves);
      case kResult:
        return FinishGame();
      case kFault:
        return Fail(token.line, token.fault);
    }
  }

  std::vector<Record> Finish() {
    FinishGame();
    return std::move(records_);
  }

 private:
  struct Draft : Record {
    std::size_t plies_seen = 0;  // those after a fault included
    bool has_start = false;
    bool numbered = false;
    bool has_squares = false;
  };

  bool BeginsAnotherGame(const RecordToken& token) const {
    using enum RecordToken::Kind;
    const bool only_stray_text = game_.tags.empty() && !game_.fault.empty();
    if (token.kind == kTag) {
      return game_.plies_seen > 0 || only_stray_text ||
             (!game_.tags.empty() && game_.tags.front().name == token.tag.name);
    }
    if (token.kind == kSetup) return game_.plies_seen > 0 || only_stray_text;
    if (token.kind == kNumber)
      return token.number == 1 && (game_.plies_seen > 1 || only_stray_text);
    // Lines of bare letters may be a game each, or one game wrapped. Only the board can tell.
    constexpr std::size_t kTellingPlies = 6;
    return token.kind == kMoves && token.moves.size() >= kTellingPlies && game_.tags.empty() &&
           !game_.numbered && !game_.moves.empty() && game_.moves.back().line < token.line &&
           CouldBeOneGame({}, token.moves) && !CouldBeOneGame(game_.moves, token.moves);
  }

  void AddTag(const RecordToken& token) {
    constexpr std::size_t kMostTags = 1000;
    if (game_.tags.size() == kMostTags) return Fail(token.line, "the game has over 1000 tags.");
    game_.tags.push_back(token.tag);
    const std::string name = LowerCase(token.tag.name);
    if (const auto rules = RulesOfVariant(token.tag.value); rules && name == "variant") {
      game_.rules = rules;
    }
    if (name != "fen") return;
    try {
      UseSetup(ParseSetup(token.tag.value), token.line);
    } catch (const Error& error) {
      Fail(token.line, error.what());
    }
  }

  void UseSetup(const Setup& setup, int line) {
    game_.start = setup.start;
    game_.has_start = true;
    if (setup.only_oware && !game_.rules) game_.rules = Rules::kOware;
    for (const int pit : setup.moves) AddMoves(std::array{RecordedMove{pit, line}});
  }

  void AddMoves(Moves moves) {
    game_.plies_seen += moves.size();
    if (!game_.fault.empty()) return;
    game_.moves.insert(game_.moves.end(), moves.begin(), moves.end());
    if (game_.moves.size() <= kMaxRecordPlies) return;
    game_.moves.clear();
    Fail(moves.back().line,
         "the game is longer than the limit of " + std::to_string(kMaxRecordPlies) + " plies.");
  }

  void Fail(int line, const std::string& cause) {
    if (game_.fault.empty()) game_.fault = "line " + std::to_string(line) + ": " + cause;
  }

  void FinishGame() {
    Draft game = std::exchange(game_, Draft{});
    if (game.tags.empty() && game.moves.empty() && game.fault.empty() && !game.has_start) return;
    if (records_.size() == kMaxRecordGames) {
      throw Error(ErrorCode::kBadInput, "it holds more than the limit of " +
                                            std::to_string(kMaxRecordGames) + " games. Split it.");
    }
    if (game.has_squares) {
      game.rules = game.rules.value_or(Rules::kOware);
    } else if (!CaseNamesSides(game.moves)) {
      for (RecordedMove& move : game.moves) move.side.reset();
    }
    if (!game.has_start && !game.moves.empty()) {
      game.start.side = game.moves.front().side.value_or(Side::kSouth);
    }
    records_.push_back(std::move(static_cast<Record&>(game)));
  }

  Draft game_;
  std::vector<Record> records_;
};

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
  const auto letter = [](int pit) {
    return std::string(1, PitLetter(pit < kRowPits ? Side::kSouth : Side::kNorth, pit % kRowPits));
  };
  return "ends in pit " + letter(last) + ", but the record says " + letter(*move.last_pit) +
         ". Are moves missing?";
}

}  // namespace

std::string TagValue(const Record& record, std::string_view name) {
  for (const Tag& tag : record.tags) {
    if (LowerCase(tag.name) == LowerCase(name)) return tag.value == "?" ? "" : tag.value;
  }
  return {};
}

std::vector<Record> ParseRecords(std::string_view text) {
  if (text.size() > kMaxRecordBytes) {
    throw Error(ErrorCode::kBadInput, "it is larger than the limit of 16 MiB. Split it.");
  }
  RequireText(text);
  RecordTokenizer tokenizer(text);
  RecordReader reader;
  while (const auto token = tokenizer.Next()) reader.Read(*token);
  std::vector<Record> records = reader.Finish();
  if (records.empty()) {
    throw Error(ErrorCode::kBadInput, "it holds no game. Give moves such as '1. F f 2. C b'.");
  }
  return records;
}

Replay ReplayRecord(Rules rules, const Record& record) {
  Replay replay{Game(rules, record.start), record.fault};
  if (const std::string variant = TagValue(record, "Variant"); !variant.empty() && !record.rules) {
    replay.doubt = "the Variant " + Quoted(variant) + " is none of Oware Abapa, Awari and Zodi.";
  }
  for (const RecordedMove& move : record.moves) {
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
    const bool ends_game = replay.game.Over() && &move == &record.moves.back();
    const auto doubt = WhyDoubted(replay.game.Plies().back(), move, ends_game);
    if (doubt && replay.doubt.empty()) replay.doubt = name() + ", " + *doubt;
  }
  return replay;
}

}  // namespace awari
