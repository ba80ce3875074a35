// Results go to standard output, and progress and errors to standard error.
#pragma once

#include <fmt/format.h>

#include <exception>
#include <string_view>
#include <utility>

namespace awari {

// The reader of standard output has gone, as `head` does. The program then ends without a word.
struct ClosedPipe : std::exception {};

// Buffered. Both throw ClosedPipe, or Error(kSystem) on a full disk.
void WriteOutput(std::string_view bytes);
void FlushOutput();

template <typename... Values>
void Print(fmt::format_string<Values...> format, Values&&... values) {
  WriteOutput(fmt::format(format, std::forward<Values>(values)...));
}

// One line on standard error, after whatever was printed before it. Never throws.
void Note(std::string_view line);

}  // namespace awari
