#include "db/folder.h"

#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <string>

#include "awari/board.h"
#include "awari/error.h"
#include "db/file.h"
#include "game/rule_names.h"

namespace awari {

std::filesystem::path TablePath(const std::filesystem::path& folder, TableId id, Form form) {
  return folder / (std::string(RulesName(id.rules)) + (id.stones < 10 ? "-0" : "-") +
                   std::to_string(id.stones) + (form == Form::kPlain ? ".awt" : ".awp"));
}

std::optional<FileStamp> StampOf(const std::filesystem::path& path) {
  struct stat status {};
  if (lstat(path.c_str(), &status) != 0) {
    if (errno == ENOENT || errno == ENOTDIR) return std::nullopt;
    ThrowSystemError(path, "look for", errno);
  }
  // A link that leads nowhere still has the name, and whoever opens it is told what is wrong.
  if (struct stat target{}; S_ISLNK(status.st_mode) && stat(path.c_str(), &target) == 0)
    status = target;
  return FileStamp{status.st_dev, status.st_ino, static_cast<std::uint64_t>(status.st_size),
                   static_cast<std::uint64_t>(status.st_ctim.tv_sec),
                   static_cast<std::uint64_t>(status.st_ctim.tv_nsec)};
}

bool HasTable(const std::filesystem::path& folder, TableId id, Form form) {
  return !folder.empty() && StampOf(TablePath(folder, id, form));
}

std::optional<TableFile> FindTable(const std::filesystem::path& folder, TableId id) {
  for (const Form form : kAllForms) {
    if (HasTable(folder, id, form)) return FileIn(folder, id, form);
  }
  return std::nullopt;
}

Error MissingTableError(const std::filesystem::path& folder, TableId id) {
  std::error_code unknown;
  const bool packed =
      !folder.empty() && std::filesystem::exists(TablePath(folder, id, Form::kPacked), unknown);
  return {
      ErrorCode::kMissingTable,
      TablePath(folder, id).string() +
          (packed ? ": missing, and the packed table cannot be read whole. Make the plain one again"
                  : ": missing. Build it") +
          " with `awari build --rules " + std::string(RulesName(id.rules)) + " --stones " +
          std::to_string(id.stones) + "` on this folder."};
}

std::filesystem::path ExistingFolder(const std::filesystem::path& folder) {
  std::error_code cause;
  if (std::filesystem::is_directory(folder, cause)) return std::filesystem::absolute(folder);
  throw Error(ErrorCode::kBadInput, "'" + folder.string() +
                                        "': " + (cause ? cause.message() : "Not a folder") +
                                        ". Name a folder that `awari build` has written to.");
}

std::vector<TableFile> ListTables(const std::filesystem::path& folder, Rules rules) {
  std::vector<TableFile> files;
  for (TableId id{rules, 0}; id.stones <= kMaxStones; ++id.stones) {
    for (const Form form : kAllForms) {
      if (HasTable(folder, id, form)) files.push_back(FileIn(folder, id, form));
    }
  }
  return files;
}

bool HasPackedTables(const std::filesystem::path& folder, Rules rules) {
  return std::ranges::any_of(ListTables(folder, rules),
                             [&](const TableFile& file) { return !HasTable(folder, file.id); });
}

}  // namespace awari
