#include "cli/progress_line.h"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "cli/output.h"

namespace awari {
namespace {

bool ErrorsGoToATerminal() {
  const char* kind = std::getenv("TERM");
  return isatty(STDERR_FILENO) == 1 && (kind == nullptr || std::string_view(kind) != "dumb");
}

}  // namespace

ProgressLine::ProgressLine() : on_terminal_(ErrorsGoToATerminal()) {}

void ProgressLine::Show(const std::string& progress) {
  last_shown_ = Seconds();
  if (!on_terminal_) return Note(progress);
  std::fputs(("\r" + progress + "\x1b[K").c_str(), stderr);
  shown_ = true;
}

void ProgressLine::Say(std::string_view line) {
  Clear();
  Note(line);
}

void ProgressLine::Clear() {
  if (shown_) std::fputs("\r\x1b[K", stderr);
  shown_ = false;
}

}  // namespace awari
