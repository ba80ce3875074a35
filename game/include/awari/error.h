#pragma once

#include <stdexcept>
#include <string>

namespace awari {

enum class ErrorCode {
  kBadInput,      // an argument, a position or a record is wrong
  kMissingTable,  // a table that the job cannot do without is not there
  kDamagedTable,  // a table's bytes are not the ones that were written
  kNewerFormat,   // a table was written by a later release
  kSystem,        // a file cannot be opened, read or written, or the disk is full
  kOutOfMemory,   // the job does not fit the memory it may use
  kLocked,        // another build holds these tables
  kInterrupted,   // the caller asked for a stop
};

// The one exception of the project. Its message names the file or input, the cause and the remedy.
class [[gnu::visibility("default")]] Error : public std::runtime_error {
 public:
  Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}
  ErrorCode Code() const { return code_; }

 private:
  ErrorCode code_;
};

}  // namespace awari
