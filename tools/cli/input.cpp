#include "cli/input.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "awari/error.h"
#include "cli/output.h"
#include "game/text.h"

namespace awari {
namespace {

Error Unreadable(ErrorCode code, const std::string& name, int cause) {
  return {code, fmt::format("{}: {}. Name a file that can be read, or - for standard input.", name,
                            std::generic_category().message(cause))};
}

}  // namespace

Input::Input(const std::string& path)
    : name_(path == "-" ? "standard input" : Printable(path)),
      owned_(path != "-"),
      descriptor_(owned_ ? open(path.c_str(), O_RDONLY | O_CLOEXEC) : STDIN_FILENO) {
  if (descriptor_ < 0) throw Unreadable(ErrorCode::kBadInput, name_, errno);
}

Input::~Input() {
  if (owned_) close(descriptor_);
}

bool Input::Refill() {
  while (unread_.empty() && !ended_) {
    FlushOutput();
    const ssize_t bytes = read(descriptor_, buffer_.data(), buffer_.size());
    ++reads_;
    if (bytes < 0 && errno == EINTR) continue;
    if (bytes < 0) {
      throw Unreadable(errno == EISDIR ? ErrorCode::kBadInput : ErrorCode::kSystem, name_, errno);
    }
    unread_ = {buffer_.data(), static_cast<std::size_t>(bytes)};
    ended_ = bytes == 0;
  }
  return !unread_.empty();
}

std::optional<std::string_view> Input::ReadLine(std::size_t most_bytes) {
  if (Refill() && after_carriage_return_ && unread_[0] == '\n') unread_.remove_prefix(1);
  after_carriage_return_ = false;
  if (!Refill()) return {};
  ++line_number_;
  line_.clear();
  while (Refill()) {
    const std::size_t end = std::min(unread_.find_first_of("\r\n"), unread_.size());
    line_ += unread_.substr(0, std::min(end, most_bytes + 1 - line_.size()));
    unread_.remove_prefix(end);
    if (unread_.empty()) continue;
    after_carriage_return_ = unread_[0] == '\r';
    unread_.remove_prefix(1);
    break;
  }
  return line_;
}

std::string Input::ReadAll(std::size_t most_bytes) {
  std::string text;
  while (text.size() <= most_bytes && Refill()) {
    text += unread_.substr(0, most_bytes + 1 - text.size());
    unread_ = {};
  }
  return text;
}

}  // namespace awari
