#include "game/position_reader.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

#include "game/text.h"

namespace awari {
namespace {

using Words = std::vector<std::string_view>;
bool IsNumber(std::string_view word) { return !word.empty() && std::ranges::all_of(word, IsDigit); }

PitCounts ReadPits(const Words& words) {
  PitCounts pits;
  for (int pit = 0; pit < kBoardPits; ++pit) pits[pit] = ReadStones(words[pit]);
  return pits;
}

// Twelve numbers, or Aualé's form.
Position ReadNumberList(std::string_view text) {
  // A dash after a digit separates; anywhere else it is a minus sign.
  std::string spaced(text);
  for (std::size_t at = 1; at < text.size(); ++at) {
    if (text[at] == '-' && IsDigit(text[at - 1])) spaced[at] = ' ';
  }
  Words words = SplitWords(spaced, kListSeparators);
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
    parts.push_back(SplitWords(part, kListSeparators));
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

// What OpenSpiel prints of a state. It is taken word by word, so its line ends may have been lost.
//
//     Player 1 score = 0
//       f  e  d  c  b  a
//       4  4  4  4  4  4
//       4  4  4  4  4  4
//       A  B  C  D  E  F
//     Player 0 score = 0 [PLAYING]
Position ReadOpenSpielDiagram(std::string_view text) {
  Words words = SplitWords(text, " \t\r\n\"'=[]");
  const bool finished = std::erase(words, "finished") > 0;
  constexpr std::size_t kAfterNorthsScore = 4;
  const bool north_moves =
      words.size() > kAfterNorthsScore && words[kAfterNorthsScore] == "playing";
  const bool has_turn = std::erase(words, "playing") == 1 || finished;

  const Words pattern = SplitWords(
      "player 1 score # f e d c b a # # # # # # # # # # # # a b c d e f player 0 score #");
  const auto fits = [](std::string_view word, std::string_view wanted) {
    return wanted == "#" || word == wanted;
  };
  if (!has_turn || !std::ranges::equal(words, pattern, fits)) {
    Refuse(
        "OpenSpiel's diagram is six lines, from 'Player 1 score' to 'Player 0 score', with "
        "[PLAYING] after one of them.");
  }
  std::vector<int> numbers;
  for (std::size_t at = 0; at < words.size(); ++at) {
    if (pattern[at] == "#") numbers.push_back(ReadStones(words[at]));
  }
  PitCounts pits;
  std::copy_n(numbers.begin() + 1, kRowPits, pits.rbegin());
  std::copy_n(numbers.begin() + 1 + kRowPits, kRowPits, pits.begin());
  return MakePosition(pits, north_moves ? Side::kNorth : Side::kSouth,
                      Stores{numbers.back(), numbers.front()});
}

}  // namespace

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

Setup ReadPosition(std::string_view text) {
  const auto has = [&](std::string_view part) { return text.find(part) != std::string_view::npos; };
  text = Trimmed(text);
  // So that a line of a UCI log can be pasted whole.
  for (const std::string_view keyword : {"position ", "fen "}) {
    if (text.starts_with(keyword)) text = Trimmed(text.substr(keyword.size()));
  }
  if (has("/")) return {.start = ReadPlayStrategy(text), .only_oware = true};
  if (has("|")) return {.start = ReadOpenSpiel(text), .only_oware = true};
  if (has("player") && has("score"))
    return {.start = ReadOpenSpielDiagram(text), .only_oware = true};
  if (!has("startpos")) return {ReadNumberList(text)};
  if (SplitWords(text, kListSeparators) == Words{"startpos"}) return {StartPosition()};
  Refuse("only 'moves' and the moves may follow 'startpos', as in 'startpos moves FfBe'.");
}

}  // namespace awari
