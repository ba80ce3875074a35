// The words of a game record, without its comments, variations and annotations.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/notation.h"
#include "game/record.h"

namespace awari {

struct RecordToken {
  enum class Kind : std::uint8_t {
    kTag,
    kSetup,    // a whole line such as "startpos moves FfBe", with a `fault` if its moves have one
    kNumber,   // of a move
    kMoves,    // one, or a run of bare letters or digits on one line
    kSquares,  // a move as PlayStrategy writes it
    kResult,   // or the end of a list in brackets
    kFault,
  };

  Kind kind = Kind::kFault;
  int line = 0;
  Tag tag;
  Setup setup;
  int number = 0;
  std::vector<RecordedMove> moves;  // the side of a letter is that of its case
  std::string fault;
};

class RecordTokenizer {
 public:
  explicit RecordTokenizer(std::string_view text, bool with_setups = true);
  RecordTokenizer(const RecordTokenizer&) = delete;
  RecordTokenizer& operator=(const RecordTokenizer&) = delete;

  // Empty at the end of the text.
  std::optional<RecordToken> Next();

 private:
  std::optional<RecordToken> SkipAsides();
  bool SkipBrackets();
  bool OpensList() const;
  std::optional<RecordToken> ReadSetupLine();
  RecordToken ReadTag();
  RecordToken ReadNumberOrResult();
  RecordToken ReadMoves();
  RecordToken ReadPitNumbers();
  std::size_t PitNumberLength() const;
  void ReadCounts(RecordedMove& move);
  RecordToken UnreadableWord();

  RecordToken Token(RecordToken::Kind kind) const { return {.kind = kind, .line = line_}; }
  RecordToken Fault(const std::string& cause) const;
  char Peek(std::size_t ahead = 0) const { return ahead < rest_.size() ? rest_[ahead] : '\n'; }
  // The place of the first character from `from` on that is not one of these.
  std::size_t After(std::string_view characters, std::size_t from = 0) const;
  std::string_view Take(std::size_t bytes);
  std::string_view RestOfLine() const { return rest_.substr(0, rest_.find('\n')); }

  std::string text_;
  std::string_view rest_;  // of text_
  bool with_setups_;
  int open_lists_ = 0;
  int line_ = 1;
  char previous_ = '\n';
  int line_of_last_token_ = 0;
};

}  // namespace awari
