#include "cli/output.h"

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <string>
#include <system_error>

#include "awari/error.h"

namespace awari {
namespace {

// Why a Note's flush failed. Like the stream itself it belongs to the whole process; stdio keeps
// only that there was a failure.
std::atomic<int> unreported_failure = 0;

[[noreturn]] void ThrowOutputFailure(int cause) {
  if (cause == EPIPE) throw ClosedPipe();
  throw Error(
      ErrorCode::kSystem,
      fmt::format("cannot write to standard output: {}. Free some space or send it elsewhere.",
                  std::generic_category().message(cause)));
}

}  // namespace

void WriteOutput(std::string_view bytes) {
  if (bytes.empty()) return;
  if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size()) ThrowOutputFailure(errno);
}

void FlushOutput() {
  if (std::fflush(stdout) != 0) ThrowOutputFailure(errno);
  if (const int cause = unreported_failure; cause != 0) ThrowOutputFailure(cause);
}

void Note(std::string_view line) {
  if (std::fflush(stdout) != 0) unreported_failure = errno;
  std::fprintf(stderr, "%.*s\n", static_cast<int>(line.size()), line.data());
}

}  // namespace awari
