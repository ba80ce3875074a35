#include "cli/record_file.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "awari/error.h"
#include "cli/input.h"
#include "game/text.h"

namespace awari {

std::vector<Record> ReadRecordFile(const std::string& path) {
  Input input(path);
  const std::string text = input.ReadAll(kMaxRecordBytes);
  return NamingErrors(input.Name(), [&] { return ParseRecords(text); });
}

void WriteRecordFile(const std::string& path, const Game& game, std::span<const Tag> tags) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  // A rename would replace a link or a device, where the user means to write through it.
  const fs::file_status status = fs::symlink_status(path, ignored);
  const bool aside = !fs::exists(status) || fs::is_regular_file(status);
  const std::string written = aside ? fmt::format("{}.{}.part", path, getpid()) : path;

  std::ofstream file(written, std::ios::binary);
  file << FormatRecord(game, tags);
  file.close();
  std::error_code cause(file ? 0 : errno, std::generic_category());
  if (aside && !cause) fs::rename(written, path, cause);
  if (!cause) return;
  if (aside) fs::remove(written, ignored);
  throw Error(ErrorCode::kSystem, fmt::format("{}: {}. Save the game somewhere else.",
                                              Printable(path), cause.message()));
}

}  // namespace awari
