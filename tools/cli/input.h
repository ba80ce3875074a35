#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "awari/error.h"

namespace awari {

// A file that the user named, or standard input for "-". Standard output is flushed before every
// wait for it, so that a program at the other end of two pipes gets each answer before it asks
// again.
class Input {
 public:
  // Throws Error(kBadInput) if it cannot be opened.
  explicit Input(const std::string& path);
  ~Input();
  Input(const Input&) = delete;
  Input& operator=(const Input&) = delete;

  // For messages.
  const std::string& Name() const { return name_; }
  // Of the last line read, from 1.
  std::uint64_t LineNumber() const { return line_number_; }
  // How often it has gone to the file, and may have waited there.
  std::uint64_t Reads() const { return reads_; }

  // Without its end, which may be LF, CRLF or CR. So that memory is bounded, a longer line than
  // `most_bytes` is cut to one byte more. Valid until the next call; empty at the end of the input.
  std::optional<std::string_view> ReadLine(std::size_t most_bytes);

  // All that is left, cut in the same way.
  std::string ReadAll(std::size_t most_bytes);

 private:
  bool Refill();

  std::string name_;
  bool owned_;
  int descriptor_;
  std::array<char, 1 << 16> buffer_;
  std::string_view unread_;  // of buffer_
  bool ended_ = false;
  std::string line_;
  std::uint64_t line_number_ = 0;
  std::uint64_t reads_ = 0;
  bool after_carriage_return_ = false;
};

// Calls `parse`, and puts the name of its input before the message of an Error that it throws.
template <typename Parse>
auto NamingErrors(const std::string& name, const Parse& parse) {
  try {
    return parse();
  } catch (const Error& error) {
    throw Error(error.Code(), name + ": " + error.what());
  }
}

}  // namespace awari
