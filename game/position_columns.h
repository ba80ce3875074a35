// Positions as the rows of a table, such as a CSV file, whose header names the columns.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/notation.h"

namespace awari {

class PositionColumns {
 public:
  // Empty if the line is no header. Throws Error(kBadInput) for one that lacks a column.
  static std::optional<PositionColumns> OfHeader(std::string_view line);

  // Whether the row goes on in the next line, because a quoted cell has a line end in it.
  bool IsUnfinished(std::string_view row) const { return !Cells(row); }
  // Whether a line that begins with '#' is a row all the same, with that in a cell that is ignored.
  bool IsRowDespiteHash(std::string_view line) const;
  // Throws Error(kBadInput).
  Setup Read(std::string_view row) const;

 private:
  using Column = std::optional<std::size_t>;

  explicit PositionColumns(char separator) : separator_(separator) {}

  bool FindColumns(std::string_view header);
  std::optional<std::vector<std::string>> Cells(std::string_view row) const;

  char separator_;
  std::vector<std::string> names_;
  std::array<Column, kBoardPits> pits_;
  BySide<Column> stores_;
  Column turn_;
  Column position_;          // in any form, in place of all the others
  bool like_auale_ = false;  // fifteen columns, of which the first are A to f in order
};

}  // namespace awari
