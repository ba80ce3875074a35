#include "solver/build/workspace.h"

#include <fmt/format.h>
#include <sys/stat.h>

#include <cerrno>

#include "awari/error.h"
#include "db/checksum.h"
#include "db/writer.h"
#include "game/rule_names.h"

namespace awari {
namespace {

void MakeFolder(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) ThrowSystemError(folder, "make the folder", error.value());
}

std::filesystem::path PrivateFolder(const std::filesystem::path& folder,
                                    const std::filesystem::path& scratch, Rules rules) {
  const std::string name = fmt::format("{}-scratch", RulesName(rules));
  if (scratch.empty()) return folder / name;
  // Builds for other folders may use the same scratch disk, and hold other locks.
  const std::string owner =
      std::filesystem::weakly_canonical(std::filesystem::absolute(folder / name));
  return scratch / fmt::format("{}-{:016x}", name, Checksum(std::as_bytes(std::span(owner))));
}

}  // namespace

std::uint64_t Workspace::BytesLeft(const std::filesystem::path& folder,
                                   const std::filesystem::path& scratch, Rules rules) {
  constexpr std::uint64_t kSectorBytes = 512;  // checkpoints have holes, so their length won't do
  std::uint64_t bytes = 0;
  std::error_code mostly_absent;
  for (const auto& entry :
       std::filesystem::directory_iterator(PrivateFolder(folder, scratch, rules), mostly_absent)) {
    struct stat status {};
    if (stat(entry.path().c_str(), &status) == 0) bytes += status.st_blocks * kSectorBytes;
  }
  return bytes;
}

Workspace::Workspace(const std::filesystem::path& folder, const std::filesystem::path& scratch,
                     Rules rules, Communicator& communicator, const FileSystem& file_system)
    : communicator_(communicator) {
  MakeFolder(folder);
  if (!scratch.empty()) MakeFolder(scratch);
  private_folder_ = PrivateFolder(folder, scratch, rules);
  if (communicator.Leads()) {
    lock_.emplace(folder, rules, file_system);
    RemovePartialTables(folder, rules);
  }
  communicator.WaitForAll();
  // Every rank makes it, since each machine may have a scratch disk of its own.
  if (mkdir(private_folder_.c_str(), S_IRWXU) != 0 && errno != EEXIST) {
    ThrowSystemError(private_folder_, "make the folder", errno);
  }
}

Workspace::~Workspace() {
  std::error_code not_empty;
  std::filesystem::remove(private_folder_, not_empty);
}

std::filesystem::path Workspace::ScratchPath() const {
  return private_folder_ / fmt::format("rank-{}", communicator_.Rank());
}

std::filesystem::path Workspace::CheckpointPath(int stones) const {
  return private_folder_ / fmt::format("checkpoint-{:02}", stones);
}

void Workspace::RemoveCheckpoint(int stones) const {
  std::error_code mostly_absent;
  std::filesystem::remove(CheckpointPath(stones), mostly_absent);
}

}  // namespace awari
