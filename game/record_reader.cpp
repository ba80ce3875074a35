// Divides a record's tokens into games.
#include <algorithm>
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

bool SowsNoEmptyPit(Rules rules, Moves moves) {
  Board board = StartPosition().board;
  return std::ranges::all_of(moves, [&](const RecordedMove& move) {
    if (board.mover[move.pit] == 0) return false;
    board = Play(rules, board, move.pit).next;
    return true;
  });
}

// Whether, under some rule set and numbering, none of the moves from the start sows an empty pit.
bool CouldBeOneGame(Moves first, Moves then) {
  std::vector<RecordedMove> joined(first.begin(), first.end());
  joined.insert(joined.end(), then.begin(), then.end());
  const auto numberings = std::span(kAllDigits).first(then[0].in_digits ? kAllDigits.size() : 1);
  return std::ranges::any_of(numberings, [&](Digits digits) {
    const std::vector<RecordedMove> moves = Numbered(joined, digits);
    return moves.size() == joined.size() && std::ranges::any_of(kAllRules, [&](Rules rules) {
             return SowsNoEmptyPit(rules, moves);
           });
  });
}

// PlayStrategy calls the players P1 and P2, and chess programs White and Black.
void NameTheSides(Record& record) {
  for (const auto& [side, other_name] :
       {std::pair("South", "P1"), {"North", "P2"}, {"South", "White"}, {"North", "Black"}}) {
    const std::string name = TagValue(record, other_name);
    if (name.empty() || !TagValue(record, side).empty()) continue;
    std::erase_if(record.tags,
                  [key = LowerCase(side)](const Tag& tag) { return LowerCase(tag.name) == key; });
    record.tags.push_back({side, name});
  }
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
    // In "6 6 2 3." the last number could be a pit, and must not be dropped without a word.
    if (token.kind == kNumber && !game_.numbered && InDigits() &&
        game_.moves.back().line == token.line) {
      return Fail(token.line,
                  "a pit's number has a dot after it, as a move's number does. Remove it.");
    }
    if (BeginsAnotherGame(token)) FinishGame();
    switch (token.kind) {
      case kTag:
        return AddTag(token);
      case kSetup:
        UseSetup(token.setup, token.line);
        if (!token.fault.empty()) Fail(token.line, token.fault);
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
    bool numbered = false;
    bool has_squares = false;
  };

  bool InDigits() const { return !game_.moves.empty() && game_.moves.front().in_digits; }

  bool BeginsAnotherGame(const RecordToken& token) const {
    using enum RecordToken::Kind;
    const bool only_stray_text = game_.tags.empty() && !game_.fault.empty();
    const bool bare_digits = InDigits() && game_.tags.empty() && !game_.numbered;
    if (bare_digits && game_.moves.back().line < token.line && token.kind != kFault &&
        (token.moves.empty() || !token.moves[0].in_digits)) {
      return true;
    }
    if (token.kind == kTag) {
      return game_.plies_seen > 0 || only_stray_text ||
             (!game_.tags.empty() && game_.tags.front().name == token.tag.name);
    }
    if (token.kind == kSetup) return game_.plies_seen > 0 || only_stray_text;
    if (token.kind == kNumber)
      return token.number == 1 && (game_.plies_seen > 1 || only_stray_text);
    // Lines of bare moves may be a game each, or one game wrapped. Only the board can tell.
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
    try {
      if (name == "digits") game_.digits = ParseDigits(token.tag.value);
      if (name == "fen") UseSetup(ParseSetup(token.tag.value), token.line);
    } catch (const Error& error) {
      Fail(token.line, error.what());
    }
  }

  void UseSetup(const Setup& setup, int line) {
    game_.start = setup.start;
    if (setup.digits) game_.digits = setup.digits;
    if (setup.only_oware && !game_.rules) game_.rules = Rules::kOware;
    for (RecordedMove move : setup.moves) {
      move.line = line;
      game_.has_squares |= move.last_pit.has_value();
      AddMoves({&move, 1});
    }
  }

  void AddMoves(Moves moves) {
    game_.plies_seen += moves.size();
    if (!game_.fault.empty()) return;
    if (!game_.moves.empty() && moves[0].in_digits != InDigits()) {
      if (InDigits()) game_.moves.clear();
      return Fail(
          moves[0].line,
          "the game mixes letters and digits. A move's number needs its dot, as in '1. F f'.");
    }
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
    if (game.tags.empty() && game.moves.empty() && game.fault.empty() && !game.start) return;
    if (records_.size() == kMaxRecordGames) {
      throw Error(ErrorCode::kBadInput, "it holds more than the limit of " +
                                            std::to_string(kMaxRecordGames) + " games. Split it.");
    }
    if (game.has_squares) {
      game.rules = game.rules.value_or(Rules::kOware);
    } else if (!CaseNamesSides(game.moves)) {
      for (RecordedMove& move : game.moves) move.side.reset();
    }
    NameTheSides(game);
    records_.push_back(std::move(static_cast<Record&>(game)));
  }

  Draft game_;
  std::vector<Record> records_;
};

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

Record ParseMoveText(std::string_view text) {
  using enum RecordToken::Kind;
  RecordTokenizer tokenizer(text, /*with_setups=*/false);
  RecordReader reader;
  while (const auto token = tokenizer.Next()) {
    if (token->kind == kTag && LowerCase(token->tag.name) != "digits") {
      throw Error(ErrorCode::kBadInput,
                  "the tag " + Quoted(token->tag.name) + " has no place among the moves.");
    }
    reader.Read(*token);
  }
  std::vector<Record> records = reader.Finish();
  for (const Record& record : records) {
    if (record.fault.empty()) continue;
    // Without "line 1: ", since this text is part of another.
    throw Error(ErrorCode::kBadInput, record.fault.substr(record.fault.find(": ") + 2));
  }
  if (records.size() != 1) {
    throw Error(ErrorCode::kBadInput,
                records.empty() ? "no move follows 'moves'. Write them as in 'moves FfBe'."
                                : "the moves are those of more than one game.");
  }
  return std::move(records.front());
}

}  // namespace awari
