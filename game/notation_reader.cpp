// The reading half of notation.h.
#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numeric>

#include "awari/error.h"
#include "game/notation.h"
#include "game/text.h"

namespace awari {
namespace {

using Words = std::vector<std::string_view>;
// A-F, then a-f.
using PitCounts = std::array<int, kBoardPits>;

// Brackets and quotes are what a list printed by a script, or a cell of a spreadsheet, comes in.
constexpr std::string_view kNumberSeparators = " \t\r\n\v\f,;()[]{}\"'";

[[noreturn]] void Refuse(const std::string& cause) { throw Error(ErrorCode::kBadInput, cause); }

bool IsNumber(std::string_view word) { return !word.empty() && std::ranges::all_of(word, IsDigit); }

// Spreadsheets and NumPy write 3 as "3.0" or "3.00e+00".
int ReadStones(std::string_view word) {
  double stones = 0;
  const char* const last = word.data() + word.size();
  const auto [end, error] = std::from_chars(word.data(), last, stones);
  if (error == std::errc::invalid_argument || end != last || stones != std::floor(stones)) {
    Refuse(Quoted(word) + " is not a whole number of stones.");
  }
  if (word.starts_with('-'))
    Refuse(Quoted(word) + " is negative, and a count of stones cannot be.");
  if (error != std::errc() || stones > kMaxStones) {
    Refuse(Quoted(word) + " is too large: a game has at most 48 stones.");
  }
  return static_cast<int>(stones);
}

PitCounts ReadPits(const Words& words) {
  PitCounts pits;
  for (int pit = 0; pit < kBoardPits; ++pit) pits[pit] = ReadStones(words[pit]);
  return pits;
}

Side ReadTurn(std::string_view word) {
  if (word == "s" || word == "south") return Side::kSouth;
  if (word == "n" || word == "north") return Side::kNorth;
  Refuse("the turn is " + Quoted(word) + ", but must be S or N.");
}

Position MakePosition(const PitCounts& counts, Side side, std::optional<Stores> stores) {
  const int all_stones =
      std::accumulate(counts.begin(), counts.end(), stores ? stores->south + stores->north : 0);
  if (all_stones > kMaxStones) {
    Refuse("there are " + std::to_string(all_stones) + " stones" +
           (stores ? " with the stores" : "") + ", but a game has at most 48.");
  }
  Pits pits;
  std::ranges::copy(counts, pits.begin());
  const Board board = Board::FromPits(pits);
  return {side == Side::kSouth ? board : board.Turned(), side, stores};
}

// Twelve numbers, or Aualé's form.
Position ReadNumberList(std::string_view text) {
  // A dash after a digit separates; anywhere else it is a minus sign.
  std::string spaced(text);
  for (std::size_t at = 1; at < text.size(); ++at) {
    if (text[at] == '-' && IsDigit(text[at - 1])) spaced[at] = ' ';
  }
  Words words = SplitWords(spaced, kNumberSeparators);
  if (words.size() == kBoardPits + 3 && !IsDigit(words.back()[0])) {
    return MakePosition(ReadPits(words), ReadTurn(words.back()),
                        Stores{ReadStones(words[kBoardPits]), ReadStones(words[kBoardPits + 1])});
  }
  if (std::ranges::none_of(text, IsDigit)) {
    Refuse("no numbers found. Give the twelve pits, the mover's first, or 'startpos'.");
  }
  const bool has_turn = words.back() == "s" || words.back() == "n";
  if (has_turn) words.pop_back();
  for (const std::string_view word : words) ReadStones(word);
  if (has_turn || words.size() != kBoardPits) {
    Refuse("found " + std::to_string(words.size()) + (words.size() == 1 ? " number" : " numbers") +
           (has_turn ? " and a turn" : "") +
           ". Give 12 pits alone, or 12 pits, 2 stores and the turn (S or N).");
  }
  return MakePosition(ReadPits(words), Side::kSouth, std::nullopt);
}

// "3,2s,1s,2s": three empty pits, then pits of two stones, one and two.
std::vector<int> ReadPlayStrategyRow(std::string_view text) {
  std::vector<int> row;
  for (const std::string_view item : SplitWords(text, ",")) {
    if (item.ends_with('s')) {
      row.push_back(ReadStones(item.substr(0, item.size() - 1)));
    } else {
      row.resize(row.size() + ReadStones(item));
    }
  }
  if (row.size() != kRowPits) {
    Refuse("the row " + Quoted(text) + " has " + std::to_string(row.size()) +
           " pits, not 6. In PlayStrategy's form 2S is two stones, and 2 is two empty pits.");
  }
  return row;
}

Position ReadPlayStrategy(std::string_view text) {
  const Words fields = SplitWords(text, " \t\r\n_\"'");
  const Words rows = SplitWords(fields[0], "/");
  const bool ends_well = fields.size() == 4 || (fields.size() == 5 && IsNumber(fields[4]));
  if (!ends_well || rows.size() != 2) {
    Refuse(
        "PlayStrategy's form is two rows, two stores, the turn and the move number, as in "
        "'3,2S,1S,2S/1S,3,2S,3S 20 17 S 50'.");
  }
  PitCounts pits;
  std::ranges::copy(ReadPlayStrategyRow(rows[1]), pits.begin());
  std::ranges::copy(ReadPlayStrategyRow(rows[0]), pits.rbegin());
  const Stores stores{ReadStones(fields[1]), ReadStones(fields[2])};
  // A finished game still shows the stones that were swept into the stores.
  if (stores.south + stores.north == kMaxStones) pits = {};
  return MakePosition(pits, ReadTurn(fields[3]), stores);
}

Position ReadOpenSpiel(std::string_view text) {
  std::vector<Words> parts;
  for (const std::string_view part : SplitWords(text, "|")) {
    parts.push_back(SplitWords(part, kNumberSeparators));
  }
  if (parts.size() != 3 || parts[0].size() != 1 || parts[1].size() != 2) {
    Refuse("OpenSpiel's form is 'player | two stores | twelve pits'.");
  }
  if (parts[2].size() != kBoardPits) {
    Refuse("found " + std::to_string(parts[2].size()) + " pits after the stores, not 12.");
  }
  const std::string_view player = parts[0][0];
  if (player != "0" && player != "1") {
    Refuse("the player is " + Quoted(player) + ", but must be 0 (South) or 1 (North).");
  }
  return MakePosition(ReadPits(parts[2]), player == "0" ? Side::kSouth : Side::kNorth,
                      Stores{ReadStones(parts[1][0]), ReadStones(parts[1][1])});
}

std::vector<int> ReadMoveLetters(std::string_view text) {
  std::vector<int> moves;
  for (const std::string_view word : SplitWords(text, kNumberSeparators)) {
    for (const char letter : word) {
      const std::optional<int> pit = PitOfLetter(letter);
      if (!pit) Refuse(Quoted(word) + " is not a list of moves. Name pits by the letters A to F.");
      moves.push_back(*pit);
    }
  }
  return moves;
}

Setup ReadSetup(std::string_view text) {
  constexpr std::string_view kMoves = "moves";
  Setup setup;
  if (const std::size_t at = text.find(kMoves); at != std::string_view::npos) {
    setup.moves = ReadMoveLetters(text.substr(at + kMoves.size()));
    text = text.substr(0, at);
  }
  text = Trimmed(text);
  // So that a line of a UCI log can be pasted whole.
  for (const std::string_view keyword : {"position ", "fen "}) {
    if (text.starts_with(keyword)) text = Trimmed(text.substr(keyword.size()));
  }
  if (text.find('/') != std::string_view::npos) {
    setup.start = ReadPlayStrategy(text);
    setup.only_oware = true;
  } else if (text.find('|') != std::string_view::npos) {
    setup.start = ReadOpenSpiel(text);
    setup.only_oware = true;
  } else if (text.find("startpos") == std::string_view::npos) {
    setup.start = ReadNumberList(text);
  } else if (SplitWords(text, kNumberSeparators) == Words{"startpos"}) {
    setup.start = StartPosition();
  } else {
    Refuse("only 'moves' and letters may follow 'startpos', as in 'startpos moves FfBe'.");
  }
  return setup;
}

}  // namespace

std::optional<int> PitOfLetter(char letter) {
  const int pit = LowerCase(letter) - 'a';
  return pit >= 0 && pit < kRowPits ? std::optional(pit) : std::nullopt;
}

Setup ParseSetup(std::string_view text) {
  try {
    if (text.size() > kMaxPositionBytes) Refuse("it is longer than the limit of 64 KiB.");
    RequireText(text);
    return ReadSetup(LowerCase(PlainPunctuation(text)));
  } catch (const Error& error) {
    Refuse("position " + Quoted(Trimmed(text)) + ": " + error.what());
  }
}

Game PlaySetup(Rules rules, const Setup& setup, Majority majority) {
  Game game(rules, setup.start, majority);
  for (const int pit : setup.moves) {
    if (const auto reason = game.WhyIllegal(pit)) {
      Refuse("move " + std::to_string(game.Plies().size() + 1) + " of the list, " +
             PitLetter(game.Current().side, pit) + ", is illegal. " + *reason);
    }
    game.Play(pit);
  }
  return game;
}

}  // namespace awari
