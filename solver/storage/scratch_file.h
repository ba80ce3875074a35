#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <span>

#include "awari/error.h"
#include "db/file.h"
#include "solver/cells.h"

namespace awari {

// The disk gave back other bytes than it was given.
class DamagedScratch : public Error {
 public:
  explicit DamagedScratch(const std::filesystem::path& path)
      : Error(ErrorCode::kSystem,
              path.string() +
                  ": scratch data fails its checksum. Check that disk or "
                  "choose another --scratch, then run the same command again.") {}
};

// Holds the rows that do not fit in memory. It has no name once open, so nobody else can reach it
// and it goes with the process however that ends.
class ScratchFile {
 public:
  explicit ScratchFile(const std::filesystem::path& path) : file_(path, File::Mode::kReplace) {
    std::filesystem::remove(path);
  }

  // A place for that many bytes.
  std::uint64_t Reserve(std::uint64_t bytes) { return (end_ += bytes) - bytes; }
  // Lets the next Reserve start over.
  void Rewind() { end_ = 0; }

  void Read(std::uint64_t offset, std::span<Cell> cells) {
    moved_ += cells.size();
    if (!file_.ReadAt(offset, std::as_writable_bytes(cells))) throw DamagedScratch(Path());
  }
  void Write(std::uint64_t offset, std::span<const Cell> cells) {
    moved_ += cells.size();
    file_.WriteAt(offset, std::as_bytes(cells));
  }

  void Prefetch(std::uint64_t offset, std::uint64_t bytes) const { file_.StartRead(offset, bytes); }

  const std::filesystem::path& Path() const { return file_.Path(); }
  std::uint64_t BytesMoved() const { return moved_; }

 private:
  File file_;
  std::uint64_t end_ = 0;
  std::atomic<std::uint64_t> moved_ = 0;
};

}  // namespace awari
