// The positions of a file: one a line, or a row each below a header, or OpenSpiel's diagrams.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include "cli/input.h"
#include "game/position_columns.h"

namespace awari {

// It reads no further than the end of each position, so that a pipe gets its answer at once.
class PositionFile {
 public:
  struct Entry {
    std::uint64_t line = 0;            // where it begins
    std::variant<Setup, Error> setup;  // or why it is none
  };

  // Keeps the reference.
  explicit PositionFile(Input& input) : input_(input) {}

  // Empty at the end. Throws Error, naming the file, if it cannot be read or is not text.
  std::optional<Entry> Next();

 private:
  bool HoldsNothing(std::string_view line) const;
  bool AppendLine(std::string& text);
  Setup Read(std::string_view first_line);

  Input& input_;
  std::optional<PositionColumns> columns_;
};

}  // namespace awari
