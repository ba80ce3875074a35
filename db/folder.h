// A folder of tables is nothing but its table files: plain ones named like `awari-24.awt`, and
// packed ones like `awari-24.awp`.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "awari/board.h"
#include "awari/error.h"
#include "db/table.h"

namespace awari {

std::filesystem::path TablePath(const std::filesystem::path& folder, TableId id,
                                Form form = Form::kPlain);

struct TableFile {
  TableId id;
  Form form = Form::kPlain;
  std::filesystem::path path;
};

inline TableFile FileIn(const std::filesystem::path& folder, TableId id, Form form) {
  return {id, form, TablePath(folder, id, form)};
}

// What tells a file from another of the same name, and from itself before it was written to.
using FileStamp = std::array<std::uint64_t, 5>;

// Empty if nothing has that name. Throws Error(kSystem) if that is unknown.
std::optional<FileStamp> StampOf(const std::filesystem::path& path);

// Calls `read` and, if that fails while the file is being replaced or deleted, again. Only a
// failure of a file that has stayed as it is says anything about the table.
template <class Read>
auto RetryWhileReplaced(const std::filesystem::path& path, const Read& read) {
  constexpr int kMostTries = 8;  // a file that is being copied over changes all the time
  for (int tries = 1;; ++tries) {
    const std::optional<FileStamp> before = StampOf(path);
    try {
      return read();
    } catch (const Error&) {
      if (tries == kMostTries || StampOf(path) == before) throw;
    }
  }
}

// Whether anything has the table's name, whole or not. Throws Error(kSystem) if that is unknown.
// An empty path is no folder at all, and has no tables.
bool HasTable(const std::filesystem::path& folder, TableId id, Form form = Form::kPlain);

// The plain file, or else the packed one.
std::optional<TableFile> FindTable(const std::filesystem::path& folder, TableId id);

// For want of the plain file. Names it, and the command that builds it.
Error MissingTableError(const std::filesystem::path& folder, TableId id);

// The folder as a path that a later change of directory does not affect. Throws Error(kBadInput)
// if it is not one.
std::filesystem::path ExistingFolder(const std::filesystem::path& folder);

// No capture takes a single stone, so the full game never has this many on the board.
inline constexpr int kStonesOfNoFullGame = kMaxStones - 1;

// The largest n such that `has` holds for the tables that a build of n stones makes, or -1.
template <class Has>
int StonesCoveredBy(const Has& has) {
  int stones = 0;
  while (stones <= kMaxStones && has(stones)) ++stones;
  return stones == kStonesOfNoFullGame && has(kMaxStones) ? kMaxStones : stones - 1;
}

// The files of one rule set that the folder has: smallest table first, and plain before packed.
std::vector<TableFile> ListTables(const std::filesystem::path& folder, Rules rules);

// Whether some table is there only as a packed file.
bool HasPackedTables(const std::filesystem::path& folder, Rules rules);

}  // namespace awari
