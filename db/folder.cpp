#include "db/folder.h"

#include <string>

#include "awari/board.h"
#include "awari/error.h"
#include "db/file.h"
#include "game/rule_names.h"

namespace awari {

std::filesystem::path TablePath(const std::filesystem::path& folder, TableId id) {
  return folder / (std::string(RulesName(id.rules)) + (id.stones < 10 ? "-0" : "-") +
                   std::to_string(id.stones) + ".awt");
}

bool HasTable(const std::filesystem::path& folder, TableId id) {
  if (folder.empty()) return false;
  const std::filesystem::path path = TablePath(folder, id);
  std::error_code error;
  const std::filesystem::file_status status = std::filesystem::symlink_status(path, error);
  if (!std::filesystem::status_known(status)) ThrowSystemError(path, "look for", error.value());
  return std::filesystem::exists(status);
}

Error MissingTableError(const std::filesystem::path& folder, TableId id) {
  return {ErrorCode::kMissingTable, TablePath(folder, id).string() +
                                        ": missing. Build it with `awari build --rules " +
                                        std::string(RulesName(id.rules)) + " --stones " +
                                        std::to_string(id.stones) + "` on this folder."};
}

std::filesystem::path ExistingFolder(const std::filesystem::path& folder) {
  std::error_code cause;
  if (std::filesystem::is_directory(folder, cause)) return std::filesystem::absolute(folder);
  throw Error(ErrorCode::kBadInput, "'" + folder.string() +
                                        "': " + (cause ? cause.message() : "Not a folder") +
                                        ". Name a folder that `awari build` has written to.");
}

std::vector<TableId> ListTables(const std::filesystem::path& folder, Rules rules) {
  std::vector<TableId> tables;
  for (int stones = 0; stones <= kMaxStones; ++stones) {
    if (HasTable(folder, {rules, stones})) tables.push_back({rules, stones});
  }
  return tables;
}

}  // namespace awari
