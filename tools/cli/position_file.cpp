#include "cli/position_file.h"

#include <algorithm>
#include <array>

#include "game/text.h"

namespace awari {
namespace {

std::string_view WithoutComment(std::string_view line) {
  // A spreadsheet's failed cell is no comment: to skip its row would shift every later answer.
  constexpr std::array kFailedCells = {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!"};
  const std::string_view comment = line.substr(std::min(line.find('#'), line.size()));
  const auto is_failed_cell = [&](const char* cell) { return comment.starts_with(cell); };
  if (std::ranges::none_of(kFailedCells, is_failed_cell)) line.remove_suffix(comment.size());
  return line;
}

bool Mentions(std::string_view line, std::string_view words) {
  const auto same = [](char c, char lower) { return LowerCase(c) == lower; };
  return std::search(line.begin(), line.end(), words.begin(), words.end(), same) != line.end();
}

}  // namespace

// A spreadsheet's empty row is a line of separators, and Excel may name its separator first.
bool PositionFile::HoldsNothing(std::string_view line) const {
  const bool is_row = columns_ && line.find('#') != std::string::npos &&
                      (line.starts_with('"') || columns_->IsRowDespiteHash(line));
  const std::string plain = PlainPunctuation(is_row ? line : WithoutComment(line));
  return plain.find_first_not_of(" \t\v\f,;\"") == std::string::npos || plain.starts_with("sep=");
}

bool PositionFile::AppendLine(std::string& text) {
  if (text.size() > kMaxPositionBytes) return false;
  const std::optional<std::string_view> line = input_.ReadLine(kMaxPositionBytes);
  if (line) (text += ' ') += *line;
  return line.has_value();
}

Setup PositionFile::Read(std::string_view first_line) {
  if (columns_) {
    std::string row(first_line);
    // Only a quote can close the cell, so the lines without one need no look.
    for (std::size_t seen = 0;
         (seen > 0 && row.find('"', seen) == std::string::npos) || columns_->IsUnfinished(row);) {
      seen = row.size();
      if (!AppendLine(row)) break;
    }
    return columns_->Read(row);
  }
  const std::string_view text = WithoutComment(first_line);
  if (!Mentions(text, "player 1 score") && !Mentions(text, "[finished]")) return ParseSetup(text);
  constexpr int kMostDiagramLines = 14;  // seven, with a blank line after each
  std::string diagram(text);
  for (int lines = 1; lines < kMostDiagramLines && !Mentions(diagram, "player 0"); ++lines) {
    if (!AppendLine(diagram)) break;
  }
  return ParseSetup(diagram);
}

std::optional<PositionFile::Entry> PositionFile::Next() {
  while (const std::optional<std::string_view> read = input_.ReadLine(kMaxPositionBytes)) {
    const std::uint64_t number = input_.LineNumber();
    if (number == 1) NamingErrors(input_.Name(), [&] { RequireText(*read); });
    if (HoldsNothing(*read)) continue;
    const std::string line(*read);
    try {
      return Entry{number, Read(line)};
    } catch (const Error& error) {
      if (error.Code() != ErrorCode::kBadInput) throw;
      // A header may follow a title, or stand again where two files were joined.
      try {
        auto columns = PositionColumns::OfHeader(line);
        if (!columns) return Entry{number, error};
        columns_ = std::move(columns);
      } catch (const Error& bad_header) {
        return Entry{number, bad_header};
      }
    }
  }
  return std::nullopt;
}

}  // namespace awari
