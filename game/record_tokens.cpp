#include "game/record_tokens.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include "awari/error.h"
#include "game/text.h"

namespace awari {
namespace {

constexpr std::string_view kDigits = "0123456789";
constexpr std::string_view kPitLetters = "ABCDEFabcdef";
constexpr std::string_view kInlineBlanks = " \t";
// What may follow a move or a number without a blank between.
constexpr std::string_view kWordEnds = " \t\n\v\f,;.\"!?$#*{([+";

bool IsOneOf(char c, std::string_view characters) {
  return characters.find(c) != std::string_view::npos;
}

// -1 if it is too large for an int.
int NumberOf(std::string_view digits) {
  int number = -1;
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return number;
}

// With "\n" for every kind of line end, and plain punctuation everywhere but in the names of tags.
std::string Normalized(std::string_view text) {
  std::string normal;
  while (!text.empty()) {
    if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    const bool has_tag = Trimmed(line).starts_with('[') && IsOneOf('"', line);
    normal += has_tag ? std::string(line) : PlainPunctuation(line);
    normal += '\n';
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
  }
  return normal;
}

}  // namespace

RecordTokenizer::RecordTokenizer(std::string_view text, bool with_setups)
    : text_(Normalized(text)), rest_(text_), with_setups_(with_setups) {}

std::size_t RecordTokenizer::After(std::string_view characters, std::size_t from) const {
  return std::min(rest_.find_first_not_of(characters, from), rest_.size());
}

std::string_view RecordTokenizer::Take(std::size_t bytes) {
  const std::string_view taken = rest_.substr(0, bytes);
  rest_.remove_prefix(taken.size());
  line_ += static_cast<int>(std::ranges::count(taken, '\n'));
  if (!taken.empty()) previous_ = taken.back();
  return taken;
}

RecordToken RecordTokenizer::Fault(const std::string& cause) const {
  RecordToken token = Token(RecordToken::Kind::kFault);
  token.fault = cause;
  return token;
}

std::optional<RecordToken> RecordTokenizer::Next() {
  if (auto fault = SkipAsides()) return fault;
  if (rest_.empty()) return {};
  if (std::exchange(line_of_last_token_, line_) != line_ && with_setups_) {
    if (auto setup = ReadSetupLine()) return setup;
  }
  if (Peek() == '[') return ReadTag();
  if (open_lists_ > 0 && IsOneOf(Peek(), "])")) {
    --open_lists_;
    Take(1);
    return Token(RecordToken::Kind::kResult);
  }
  if (PitNumberLength() > 0) return ReadPitNumbers();
  if (Peek() == '*' || IsDigit(Peek())) return ReadNumberOrResult();
  return ReadMoves();
}

std::optional<RecordToken> RecordTokenizer::SkipAsides() {
  while (!rest_.empty()) {
    // A semicolon straight after a move only separates it from the next.
    if (IsOneOf(Peek(), "#%") || (Peek() == ';' && IsOneOf(previous_, kBlanks))) {
      Take(RestOfLine().size());
    } else if (IsOneOf(Peek(), kBlanks) || IsOneOf(Peek(), ",;.\"!?")) {
      Take(1);
    } else if (IsOneOf(Peek(), "$+")) {  // an annotation, or a capture apart from its move
      Take(After(kDigits, 1));
    } else if (OpensList()) {
      ++open_lists_;
      Take(1);
    } else if (IsOneOf(Peek(), "{(")) {
      const RecordToken fault = Fault(Peek() == '{' ? "a comment's '{' is never closed."
                                                    : "a variation's '(' is never closed.");
      if (!SkipBrackets()) return fault;
    } else {
      break;
    }
  }
  return {};
}

// A script prints pits as "[5, 5, 1]" or "(5, 5, 1)", which are no tag and no variation.
bool RecordTokenizer::OpensList() const {
  if (!IsOneOf(Peek(), "[(")) return false;
  const std::size_t first = After(kBlanks, 1);
  const std::size_t end = After(kDigits, first);
  if (Peek() == '(') {
    return end > first && Peek(end) == ',' && (open_lists_ > 0 || line_of_last_token_ != line_);
  }
  const char next = Peek(After(kInlineBlanks, end));
  return end > first ? IsDigit(next) || IsOneOf(next, ",;.]\n") : IsOneOf(Peek(first), "[(");
}

// Skips a comment, or a variation with all that it nests. One left open ends at the next game.
bool RecordTokenizer::SkipBrackets() {
  int variations = 0;
  bool in_comment = false;
  while (!rest_.empty()) {
    if (previous_ == '\n' && (rest_.starts_with("[Variant \"") || rest_.starts_with("[Event \""))) {
      return false;
    }
    if (!in_comment && Peek() == ';' && IsOneOf(previous_, kBlanks)) Take(RestOfLine().size());
    const char c = Peek();
    Take(1);
    if (c == '{' || c == '}') in_comment = c == '{';
    if (!in_comment) variations += (c == '(') - (c == ')');
    if (!in_comment && variations == 0) return true;
  }
  return false;
}

std::optional<RecordToken> RecordTokenizer::ReadSetupLine() {
  const std::string_view line = RestOfLine();
  const std::size_t moves = LowerCase(line).find("moves");
  if (moves == std::string::npos) return {};
  RecordToken token = Token(RecordToken::Kind::kFault);
  try {
    ParseSetup(line.substr(0, moves));
    token.kind = RecordToken::Kind::kSetup;
    token.setup = ParseSetup(line);
  } catch (const Error& error) {
    // With no position before it, the word is part of a tag or a comment.
    if (token.kind != RecordToken::Kind::kSetup) return {};
    token.fault = error.what();
  }
  Take(line.size());
  return token;
}

RecordToken RecordTokenizer::ReadTag() {
  const std::size_t name_begin = After(kInlineBlanks, 1);
  const std::size_t name_end = rest_.find_first_of(" \t\n\"]", name_begin);
  std::size_t at = After(kInlineBlanks, name_end);
  if (name_end > name_begin && Peek(at) == '"') {
    RecordToken token = Token(RecordToken::Kind::kTag);
    token.tag.name = rest_.substr(name_begin, name_end - name_begin);
    for (++at; Peek(at) != '\n'; ++at) {
      // People forget to escape a quote in a name, so only one before the bracket ends it.
      if (Peek(at) == '"' && Peek(After(kInlineBlanks, at + 1)) == ']') {
        Take(After(kInlineBlanks, at + 1) + 1);
        return token;
      }
      if (Peek(at) == '\\' && IsOneOf(Peek(at + 1), "\"\\")) ++at;
      token.tag.value += Peek(at);
    }
  }
  return Fault(Quoted(Take(RestOfLine().size())) + " is not a tag such as [South \"Ama\"].");
}

RecordToken RecordTokenizer::ReadNumberOrResult() {
  const std::size_t score = After("0123456789./");
  if (Peek() == '*' || (Peek(score) == '-' && IsDigit(Peek(score + 1)))) {
    Take(Peek() == '*' ? 1 : After("0123456789./", score + 1));
    return Token(RecordToken::Kind::kResult);
  }
  const std::size_t digits = After(kDigits);
  if (!IsOneOf(Peek(digits), ".):")) return UnreadableWord();
  if (Peek(digits) == '.' && Peek(digits + 1) == '0') {
    return Fault(Quoted(Take(After(kDigits, digits + 1))) +
                 " may be one pit, or a move's number and a pit. Drop the '.0', or put a blank "
                 "after the dot.");
  }
  RecordToken token = Token(RecordToken::Kind::kNumber);
  token.number = NumberOf(Take(digits));
  Take(1);
  return token;
}

RecordToken RecordTokenizer::ReadMoves() {
  const auto is_square = [&](std::size_t at) {
    return IsOneOf(Peek(at), kPitLetters) && IsOneOf(Peek(at + 1), "12");
  };
  if (is_square(0) && is_square(2)) {
    RecordToken token = Token(RecordToken::Kind::kSquares);
    const auto pit_at = [&](std::size_t at) {
      const int file = LowerCase(Peek(at)) - 'a';
      return Peek(at + 1) == '1' ? file : kBoardPits - 1 - file;
    };
    token.moves = {{.pit = pit_at(0) % kRowPits,
                    .line = line_,
                    .side = OwnerOf(pit_at(0)),
                    .last_pit = pit_at(2)}};
    Take(4);
    return token;
  }

  RecordToken token = Token(RecordToken::Kind::kMoves);
  for (std::size_t letters = After(kPitLetters); letters > 0; letters = After(kPitLetters)) {
    // "2." straight after a letter is the next move's number.
    if (!IsOneOf(Peek(letters), kWordEnds) && Peek(After(kDigits, letters)) != '.') break;
    for (const char letter : Take(letters)) {
      if (token.moves.size() > kMaxRecordPlies) break;  // enough for the reader to refuse it
      token.moves.push_back(
          {LowerCase(letter) - 'a', line_, letter < 'a' ? Side::kSouth : Side::kNorth});
    }
    ReadCounts(token.moves.back());
    Take(After(" \t,"));
  }
  return token.moves.empty() ? UnreadableWord() : token;
}

// The characters of the pit's number that comes next, or 0. Outside a list, a dot or a bracket
// after it makes it the number of a move.
std::size_t RecordTokenizer::PitNumberLength() const {
  const std::size_t digits = After(kDigits);
  if (digits == 0) return 0;
  const std::size_t end = open_lists_ > 0 && Peek(digits) == '.' ? After("0", digits + 1) : digits;
  const bool ends = (IsOneOf(Peek(end), kWordEnds) && Peek(end) != '.') ||
                    (open_lists_ > 0 && IsOneOf(Peek(end), "])"));
  return ends ? end : 0;
}

RecordToken RecordTokenizer::ReadPitNumbers() {
  RecordToken token = Token(RecordToken::Kind::kMoves);
  for (std::size_t length = PitNumberLength(); length > 0; length = PitNumberLength()) {
    const std::size_t count = After(kDigits);
    const std::string_view digits = Take(length).substr(0, count);
    // No pit has three digits, so those are joined, one for each move.
    const std::size_t width = count > 2 ? 1 : count;
    for (std::size_t at = 0; at < count && token.moves.size() <= kMaxRecordPlies; at += width) {
      token.moves.push_back(
          {.pit = NumberOf(digits.substr(at, width)), .line = line_, .in_digits = true});
    }
    ReadCounts(token.moves.back());
    Take(After(" \t,"));
  }
  return token;
}

// Reads the "+2" of "C+2" or the "(4) 2" of "C(4) 2", if that is what follows.
void RecordTokenizer::ReadCounts(RecordedMove& move) {
  if (Peek() == '+' && IsDigit(Peek(1)))
    move.captured = NumberOf(Take(After(kDigits, 1)).substr(1));
  const std::size_t open = After(kInlineBlanks);
  const std::size_t close = After(kDigits, open + 1);
  if (Peek(open) != '(' || close == open + 1 || Peek(close) != ')') return;
  move.sown = NumberOf(Take(close + 1).substr(open + 1));
  const std::size_t captured_end = After(kDigits, After(kInlineBlanks));
  if (IsOneOf(Peek(captured_end), ".-/")) return;  // the next move's number, or the result
  const std::string_view captured = Trimmed(Take(captured_end));
  if (!captured.empty()) move.captured = NumberOf(captured);
}

RecordToken RecordTokenizer::UnreadableWord() {
  const std::string_view word = Take(rest_.find_first_of(" \t\n{(", 1));
  return Fault(Quoted(word) +
               " is not a move. Name pits by the letters A to F, and put comments in {braces}.");
}

}  // namespace awari
