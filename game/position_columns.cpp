#include "game/position_columns.h"

#include <algorithm>

#include "game/position_reader.h"
#include "game/text.h"

namespace awari {
namespace {

// "Own store" and "own_store" are one name.
std::string ColumnKey(std::string_view name) {
  std::string key = LowerCase(name);
  std::erase_if(key, [](char c) { return c == ' ' || c == '_' || c == '-'; });
  return key;
}

std::string MoversPitName(int pit) {
  return (pit < kRowPits ? "own" : "opp") + std::to_string(pit % kRowPits + 1);
}

std::string LetterPitName(int pit) { return {LetterOf(pit)}; }

}  // namespace

// As spreadsheets write them: only a quote that begins a cell is one, and "" within it is a quote.
std::optional<std::vector<std::string>> PositionColumns::Cells(std::string_view row) const {
  const std::string plain = PlainPunctuation(row);
  std::vector<std::string> cells(1);
  bool quoted = false;
  for (std::size_t at = 0; at < plain.size(); ++at) {
    const char c = plain[at];
    if (c == '"' && quoted && plain[at + 1] == '"') {
      cells.back() += plain[++at];
    } else if (c == '"' && (quoted || cells.back().empty())) {
      quoted = !quoted;
    } else if (c == ' ' && !quoted && cells.back().empty()) {
      continue;
    } else if (c == '#' && !quoted && !names_.empty() && cells.size() >= names_.size() &&
               (cells.size() > names_.size() || !cells.back().empty())) {
      break;  // a comment after the last cell
    } else if (c == separator_ && !quoted) {
      cells.emplace_back();
    } else {
      cells.back() += c;
    }
  }
  for (std::string& cell : cells) cell = std::string(Trimmed(cell));
  return quoted ? std::nullopt : std::optional(std::move(cells));
}

bool PositionColumns::FindColumns(std::string_view header) {
  names_ = Cells(header).value_or(std::vector<std::string>());
  // A position that is mistyped may have the letters of all twelve pits among its moves.
  const auto begins_moves = [&](const std::string& name) {
    return separator_ == ' ' ? LowerCase(name) == "moves"
                             : LowerCase(name).find(" moves ") != std::string::npos;
  };
  if (std::ranges::any_of(names_, begins_moves)) return false;
  const auto find = [&](std::string_view key, std::size_t from = 0) -> Column {
    const auto found = std::ranges::find(names_.begin() + from, names_.end(), key, ColumnKey);
    return found == names_.end() ? Column() : found - names_.begin();
  };
  const auto pits_found = [&] { return kBoardPits - std::ranges::count(pits_, Column()); };

  for (int pit = 0; pit < kBoardPits; ++pit) pits_[pit] = find(MoversPitName(pit));
  const bool by_letter = pits_found() == 0;
  for (int pit = 0; by_letter && pit < kRowPits; ++pit) {
    // The capital is South's. Where both have one case, the first is.
    const std::string letter = LetterPitName(pit + kRowPits);
    Column& south = pits_[pit] = find(letter);
    Column& north = pits_[pit + kRowPits] = south ? find(letter, *south + 1) : Column();
    if (south && north && names_[*south] > names_[*north]) std::swap(south, north);
  }
  stores_ = {find(by_letter ? "southstore" : "ownstore"),
             find(by_letter ? "northstore" : "oppstore")};
  for (const char* const key : {"turn", "side", "tomove", "sidetomove"}) {
    if (by_letter && !turn_) turn_ = find(key);
  }
  like_auale_ = by_letter && names_.size() == kBoardPits + 3 && pits_[0] == 0U &&
                pits_.back() == kBoardPits - 1U && std::ranges::is_sorted(pits_);
  if (pits_found() == kBoardPits) {
    if (stores_.south.has_value() == stores_.north.has_value()) return true;
    Refuse("the header names only one of the two stores. Name both, or neither.");
  }

  for (const char* const key : {"position", "fen", "board"}) {
    if (!position_ && separator_ != ' ') position_ = find(key);
  }
  if (position_ || pits_found() < kRowPits) return position_.has_value();
  const int lacking = static_cast<int>(std::ranges::find(pits_, Column()) - pits_.begin());
  Refuse("the header has no column " +
         Quoted(by_letter ? LetterPitName(lacking) : MoversPitName(lacking)) +
         ". Name the pits own1 to own6 and opp1 to opp6, or A to F and a to f.");
}

std::optional<PositionColumns> PositionColumns::OfHeader(std::string_view line) {
  // A header of one name has no separator, so that its rows may hold any.
  for (const char separator : {'\n', ',', ';', '\t', '|', ' '}) {
    PositionColumns columns(separator);
    if (columns.FindColumns(line)) return columns;
  }
  return std::nullopt;
}

bool PositionColumns::IsRowDespiteHash(std::string_view line) const {
  const bool first_is_read = position_ ? position_ == 0U : std::ranges::count(pits_, Column(0)) > 0;
  const auto cells = Cells(line);
  return !first_is_read && !Trimmed(line).starts_with("# ") && cells &&
         cells->size() >= names_.size();
}

Setup PositionColumns::Read(std::string_view row) const {
  if (row.size() > kMaxPositionBytes) Refuse("the row is longer than the limit of 64 KiB.");
  std::optional<std::vector<std::string>> cells = Cells(row);
  if (!cells) Refuse("a cell's opening quote is never closed.");
  while (cells->size() > names_.size() && cells->back().empty()) cells->pop_back();
  // They could have pushed the pits out of their columns.
  if (cells->size() > names_.size()) {
    Refuse("the row has " + std::to_string(cells->size()) + " cells, and the header only " +
           std::to_string(names_.size()) + ". Put a cell that holds a separator in quotes.");
  }
  cells->resize(names_.size());
  if (position_) {
    Setup setup = ParseSetup((*cells)[*position_]);
    if (setup.start.stores || !(turn_ || stores_.south)) return setup;
    Refuse(
        "twelve numbers in one cell cannot take a turn or stores from other columns. Write "
        "them all in that cell, or give each pit a column.");
  }
  // Aualé's form needs no names for its stores and its turn.
  const std::string last = LowerCase(cells->back());
  if (like_auale_ && !stores_.south &&
      (last == "s" || last == "n" || last == "south" || last == "north")) {
    return ParseSetup(row);
  }

  const auto read = [&](const Column& column, const auto& reader) {
    std::string cell = LowerCase((*cells)[column.value_or(0)]);
    std::ranges::replace(cell, ',', '.');  // a decimal comma
    try {
      if (cell.empty()) Refuse("it is empty.");
      return reader(cell);
    } catch (const Error& error) {
      Refuse("column " + Quoted(names_[column.value_or(0)]) + ": " + error.what());
    }
  };
  PitCounts pits;
  for (int pit = 0; pit < kBoardPits; ++pit) pits[pit] = read(pits_[pit], ReadStones);
  const auto filled = [&](const Column& column) { return column && !(*cells)[*column].empty(); };
  std::optional<Stores> stores;
  if (filled(stores_.south) || filled(stores_.north)) {
    stores = {read(stores_.south, ReadStones), read(stores_.north, ReadStones)};
  }
  return {MakePosition(pits, turn_ ? read(turn_, ReadTurn) : Side::kSouth, stores)};
}

}  // namespace awari
