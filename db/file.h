#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>

namespace awari {

// Throws Error(kSystem) for an errno value, with the remedy that fits it.
[[noreturn]] void ThrowSystemError(const std::filesystem::path& path, std::string_view action,
                                   int error_number);

// An open file, read and written at explicit offsets, so that threads can share it. Files are
// never mapped: one that is cut short while open then gives a short read, not a signal.
// Failures throw Error(kSystem).
class File {
 public:
  enum class Mode {
    kRead,
    kUpdate,   // made if absent, kept if present
    kReplace,  // made if absent, emptied if present
  };

  enum class Lock { kTaken, kHeldByAnother, kUnsupported };

  File(std::filesystem::path path, Mode mode);
  ~File();
  File(const File&) = delete;
  File& operator=(const File&) = delete;

  const std::filesystem::path& Path() const { return path_; }
  std::uint64_t Size() const;
  // False if the file ends before `bytes` is full.
  [[nodiscard]] bool ReadAt(std::uint64_t offset, std::span<std::byte> bytes) const;
  void WriteAt(std::uint64_t offset, std::span<const std::byte> bytes) const;
  // Asks the kernel to start writing a range out now, so that Sync has little left to wait for.
  void StartSync(std::uint64_t offset, std::uint64_t bytes) const;
  void Sync() const;
  // The same for a folder, unless its file system has no way to do that.
  void SyncFolder() const;
  // Takes a lock that lasts until this object or its process is gone. Never waits.
  [[nodiscard]] Lock TryLock() const;

 private:
  std::filesystem::path path_;
  int descriptor_;
};

// Renames a synced file and syncs its folder: after a power cut `to` is the old file or the new.
void RenameDurably(const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace awari
