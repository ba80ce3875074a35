#include "db/file.h"

#include <fcntl.h>
#include <linux/magic.h>
#include <sys/eventfd.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <string>
#include <system_error>

#include "awari/error.h"
#include "db/process.h"

namespace awari {
namespace {

const char* RemedyFor(int error_number) {
  switch (error_number) {
    case ENOSPC:
    case EDQUOT:
    case EFBIG:
      return "Free some space or choose another folder, then run the same command again.";
    case EACCES:
    case EPERM:
    case EROFS:
      return "Change its permissions or choose another folder.";
    case EMFILE:
    case ENFILE:
      return "Raise the limit on open files (ulimit -n).";
    default:
      return "Check the path and the disk, then try again.";
  }
}

// Network and shared-folder file systems each have their own way to say so.
bool MeansUnsupported(int error_number) {
  return error_number == ENOSYS || error_number == EOPNOTSUPP || error_number == EINVAL;
}

// An NFS client may fill a write out to whole pages, and so undo another machine's beside it. It
// does not with O_DSYNC.
int FlagsForSharing(const std::filesystem::path& path) {
  struct statfs where {};
  const bool on_nfs = statfs(std::filesystem::absolute(path).parent_path().c_str(), &where) == 0 &&
                      where.f_type == NFS_SUPER_MAGIC;
  return O_WRONLY | (on_nfs ? O_DSYNC : 0);
}

int OpenFlags(const std::filesystem::path& path, File::Mode mode) {
  switch (mode) {
    case File::Mode::kRead:
      return O_RDONLY | O_NONBLOCK;  // or a pipe that has a table's name would hang the reader
    case File::Mode::kUpdate:
      return O_RDWR | O_CREAT;
    case File::Mode::kReplace:
      return O_RDWR | O_CREAT | O_TRUNC;
    case File::Mode::kReplaceShared:
      return FlagsForSharing(path) | O_CREAT | O_TRUNC;
    default:
      return FlagsForSharing(path);
  }
}

}  // namespace

void ThrowSystemError(const std::filesystem::path& path, std::string_view action,
                      int error_number) {
  throw Error(ErrorCode::kSystem, path.string() + ": cannot " + std::string(action) + ": " +
                                      std::generic_category().message(error_number) + ". " +
                                      RemedyFor(error_number));
}

const FileSystem& RealFileSystem() {
  // Never destroyed, since a thread may still be probing while the process exits.
  static const auto* const real = new FileSystem{open, pread, pwrite, fsync, flock, rename};
  return *real;
}

File::File(std::filesystem::path path, Mode mode, const FileSystem& file_system)
    : path_(std::move(path)),
      system_(file_system),
      descriptor_(system_.open(path_.c_str(), O_CLOEXEC | OpenFlags(path_, mode), 0666)) {
  if (descriptor_ < 0)
    ThrowSystemError(path_, mode == Mode::kRead || mode == Mode::kJoinShared ? "open" : "create",
                     errno);
}

File::~File() { close(descriptor_); }

std::uint64_t File::Size() const {
  struct stat status {};
  if (fstat(descriptor_, &status) != 0) ThrowSystemError(path_, "read", errno);
  return status.st_size;
}

bool File::ReadAt(std::uint64_t offset, std::span<std::byte> bytes) const {
  while (!bytes.empty()) {
    const ssize_t got =
        system_.pread(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (got == 0) return false;
    if (got < 0 && errno == EINTR) continue;
    if (got < 0) ThrowSystemError(path_, "read", errno);
    bytes = bytes.subspan(got);
    offset += got;
  }
  return true;
}

void File::WriteAt(std::uint64_t offset, std::span<const std::byte> bytes) const {
  while (!bytes.empty()) {
    const ssize_t put =
        system_.pwrite(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (put < 0 && errno == EINTR) continue;
    if (put < 0) ThrowSystemError(path_, "write", errno);
    bytes = bytes.subspan(put);
    offset += put;
  }
}

void File::TryToAllocate(std::uint64_t offset, std::uint64_t bytes) const {
  fallocate(descriptor_, 0, static_cast<off_t>(offset), static_cast<off_t>(bytes));
}

void File::Truncate(std::uint64_t size) const {
  if (ftruncate(descriptor_, static_cast<off_t>(size)) != 0)
    ThrowSystemError(path_, "write", errno);
}

void File::StartRead(std::uint64_t offset, std::uint64_t bytes) const {
  posix_fadvise(descriptor_, static_cast<off_t>(offset), static_cast<off_t>(bytes),
                POSIX_FADV_WILLNEED);
}

void File::StartSync(std::uint64_t offset, std::uint64_t bytes) const {
  // Only a hint: Sync reports any failure.
  sync_file_range(descriptor_, static_cast<off_t>(offset), static_cast<off_t>(bytes),
                  SYNC_FILE_RANGE_WRITE);
}

void File::Sync() const {
  if (system_.fsync(descriptor_) != 0) ThrowSystemError(path_, "write", errno);
}

void File::SyncFolder() const {
  if (system_.fsync(descriptor_) != 0 && !MeansUnsupported(errno))
    ThrowSystemError(path_, "write", errno);
}

File::Lock File::TryLock() const {
  if (system_.flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return Lock::kTaken;
  if (errno == EWOULDBLOCK) return Lock::kHeldByAnother;
  if (errno != ENOLCK && !MeansUnsupported(errno)) ThrowSystemError(path_, "lock", errno);
  return Lock::kUnsupported;
}

// A new descriptor is the lowest that is free, so all those below it are taken.
bool File::OpenedWithDescriptorsToSpare() const {
  constexpr std::uint64_t kForOtherFiles =
      8;  // of a server that gives the other half to its clients
  return descriptor_ + kForOtherFiles < DescriptorLimit() / 2;
}

bool DescriptorsArePlentiful() {
  const int lowest_free = eventfd(0, EFD_CLOEXEC);
  if (lowest_free < 0) return false;
  close(lowest_free);
  return static_cast<std::uint64_t>(lowest_free) < DescriptorLimit() / 4;
}

std::uint64_t ReadOnlyFile::Size() const {
  std::unique_ptr<const File> briefly;
  return Open(briefly).Size();
}

bool ReadOnlyFile::ReadAt(std::uint64_t offset, std::span<std::byte> bytes) const {
  std::unique_ptr<const File> briefly;
  return Open(briefly).ReadAt(offset, bytes);
}

const File& ReadOnlyFile::Open(std::unique_ptr<const File>& briefly) const {
  const File* kept = kept_.load(std::memory_order_acquire);
  if (kept != nullptr) return *kept;
  briefly = std::make_unique<const File>(path_, File::Mode::kRead, system_);
  if (briefly->OpenedWithDescriptorsToSpare() &&
      kept_.compare_exchange_strong(kept, briefly.get())) {
    return *briefly.release();
  }
  return *briefly;
}

void RenameDurably(const std::filesystem::path& from, const std::filesystem::path& to,
                   const FileSystem& file_system) {
  if (file_system.rename(from.c_str(), to.c_str()) != 0) ThrowSystemError(to, "write", errno);
  File(std::filesystem::absolute(to).parent_path(), File::Mode::kRead, file_system).SyncFolder();
}

}  // namespace awari
