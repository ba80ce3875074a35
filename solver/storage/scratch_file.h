#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <filesystem>
#include <optional>
#include <span>

#include "awari/error.h"
#include "db/file.h"
#include "solver/cells.h"
#include "solver/runtime/stopwatch.h"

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

// Holds what does not fit in memory. It has no name once open, so nobody else can reach it and it
// goes with the process however that ends. Most file systems admit one write to a file at a time,
// so for several threads it is striped over several files.
class ScratchFile {
 public:
  explicit ScratchFile(const std::filesystem::path& path, int threads = 1);

  // A place for that many bytes.
  std::uint64_t Reserve(std::uint64_t bytes) { return (end_ += bytes) - bytes; }
  // Lets the next Reserve start over.
  void Rewind() { end_ = 0; }

  // These are thread-safe.
  void Read(std::uint64_t offset, std::span<Cell> cells);
  void Write(std::uint64_t offset, std::span<const Cell> cells);
  // Has the disk begin on a read that is to come.
  void Prefetch(std::uint64_t offset, std::uint64_t bytes) const;

  // Whether that is worth its cost, which is half that of a read from the page cache: whether the
  // process has lately read from a disk at all. One thread calls it.
  bool PrefetchingPays();

  const std::filesystem::path& Path() const { return stripes_[0].file.Path(); }
  std::uint64_t BytesMoved() const;

 private:
  struct alignas(kLanes) Stripe {
    explicit Stripe(const std::filesystem::path& path) : file(path, File::Mode::kReplace) {}

    File file;
    mutable std::atomic<std::uint64_t> moved = 0;
  };

  // Calls visit(stripe, offset in its file, which of the bytes) for each piece of them.
  template <class Visit>
  void ForPieces(std::uint64_t offset, std::uint64_t bytes, const Visit& visit) const;

  std::deque<Stripe> stripes_;
  std::uint64_t end_ = 0;
  std::uint64_t disk_reads_ = 0;
  std::optional<Stopwatch> since_disk_read_;
};

}  // namespace awari
