#pragma once

#include <sys/types.h>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string_view>

namespace awari {

// Throws Error(kSystem) for an errno value, with the remedy that fits it.
[[noreturn]] void ThrowSystemError(const std::filesystem::path& path, std::string_view action,
                                   int error_number);

// The system calls by which files are read and made durable. Tests put their own in, to count them,
// fail them, or forget what was not synced.
struct FileSystem {
  std::function<int(const char*, int, mode_t)> open;
  std::function<ssize_t(int, void*, std::size_t, off_t)> pread;
  std::function<ssize_t(int, const void*, std::size_t, off_t)> pwrite;
  std::function<int(int)> fsync;
  std::function<int(int, int)> flock;
  std::function<int(const char*, const char*)> rename;
};

const FileSystem& RealFileSystem();

// An open file, read and written at explicit offsets, so that threads can share it. Files are
// never mapped: one that is cut short while open then gives a short read, not a signal.
// Failures throw Error(kSystem).
class File {
 public:
  enum class Mode {
    kRead,
    kUpdate,   // made if absent, kept if present
    kReplace,  // made if absent, emptied if present
    // For a file that processes on several machines write to, each at its own offsets.
    kReplaceShared,  // by the first
    kJoinShared,     // by the others
  };

  enum class Lock { kTaken, kHeldByAnother, kUnsupported };

  // `file_system` outlives it.
  File(std::filesystem::path path, Mode mode, const FileSystem& file_system = RealFileSystem());
  ~File();
  File(const File&) = delete;
  File& operator=(const File&) = delete;

  const std::filesystem::path& Path() const { return path_; }
  std::uint64_t Size() const;
  // False if the file ends before `bytes` is full.
  [[nodiscard]] bool ReadAt(std::uint64_t offset, std::span<std::byte> bytes) const;
  void WriteAt(std::uint64_t offset, std::span<const std::byte> bytes) const;
  // Sets blocks aside for a range, and lengthens the file to its end, if the file system can.
  void TryToAllocate(std::uint64_t offset, std::uint64_t bytes) const;
  void Truncate(std::uint64_t size) const;
  // Asks the kernel to start reading a range now, so that ReadAt need not wait for it.
  void StartRead(std::uint64_t offset, std::uint64_t bytes) const;
  // Asks the kernel to start writing a range out now, so that Sync has little left to wait for.
  void StartSync(std::uint64_t offset, std::uint64_t bytes) const;
  void Sync() const;
  // The same for a folder, unless its file system has no way to do that.
  void SyncFolder() const;
  // Takes a lock that lasts until this object or its process is gone. Never waits.
  [[nodiscard]] Lock TryLock() const;
  // Whether it was opened with half the process's descriptors still free.
  bool OpenedWithDescriptorsToSpare() const;

 private:
  std::filesystem::path path_;
  const FileSystem& system_;
  int descriptor_;
};

// A file that is read for a long time. It stays open unless descriptors are scarce, and is then
// opened for each read, so that any number of tables can be used under any limit. Thread-safe.
class ReadOnlyFile {
 public:
  // Opens nothing yet.
  ReadOnlyFile(std::filesystem::path path, const FileSystem& file_system)
      : path_(std::move(path)), system_(file_system) {}
  ~ReadOnlyFile() { delete kept_.load(); }
  ReadOnlyFile(const ReadOnlyFile&) = delete;
  ReadOnlyFile& operator=(const ReadOnlyFile&) = delete;

  const std::filesystem::path& Path() const { return path_; }
  std::uint64_t Size() const;
  [[nodiscard]] bool ReadAt(std::uint64_t offset, std::span<std::byte> bytes) const;

 private:
  // `briefly` owns the file if it is not kept.
  const File& Open(std::unique_ptr<const File>& briefly) const;

  std::filesystem::path path_;
  const FileSystem& system_;
  mutable std::atomic<const File*> kept_ = nullptr;  // owned, and set at most once
};

// Whether three quarters of the process's descriptors are free, so that some can go to mere speed.
bool DescriptorsArePlentiful();

// Renames a synced file and syncs its folder: after a power cut `to` is the old file or the new.
void RenameDurably(const std::filesystem::path& from, const std::filesystem::path& to,
                   const FileSystem& file_system);

}  // namespace awari
