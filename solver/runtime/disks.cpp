#include "solver/runtime/disks.h"

#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/vfs.h>

#include <algorithm>
#include <initializer_list>

namespace awari {
namespace {

std::filesystem::path NearestFolder(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::path path = std::filesystem::absolute(folder);
  while (!std::filesystem::exists(path, error) && path.has_relative_path())
    path = path.parent_path();
  return path;
}

bool IsOfKind(const std::filesystem::path& folder, std::initializer_list<std::uint32_t> kinds) {
  struct statfs where {};
  return statfs(NearestFolder(folder).c_str(), &where) == 0 &&
         std::ranges::count(kinds, static_cast<std::uint32_t>(where.f_type)) > 0;
}

}  // namespace

std::uint64_t FreeBytes(const std::filesystem::path& folder) {
  std::error_code error;
  const std::uint64_t free = std::filesystem::space(NearestFolder(folder), error).available;
  return error ? UINT64_MAX / 2 : free;
}

bool OnOneDisk(const std::filesystem::path& a, const std::filesystem::path& b) {
  struct stat of_a {};
  struct stat of_b {};
  return stat(NearestFolder(a).c_str(), &of_a) == 0 && stat(NearestFolder(b).c_str(), &of_b) == 0 &&
         of_a.st_dev == of_b.st_dev;
}

bool IsMemory(const std::filesystem::path& folder) {
  return IsOfKind(folder, {TMPFS_MAGIC, RAMFS_MAGIC});
}

bool IsLocalDisk(const std::filesystem::path& folder) {
  return IsOfKind(folder, {EXT4_SUPER_MAGIC, XFS_SUPER_MAGIC, BTRFS_SUPER_MAGIC, F2FS_SUPER_MAGIC,
                           OVERLAYFS_SUPER_MAGIC});
}

}  // namespace awari
