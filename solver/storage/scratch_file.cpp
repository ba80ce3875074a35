#include "solver/storage/scratch_file.h"

#include <sys/resource.h>

#include <algorithm>
#include <utility>

#include "db/process.h"

namespace awari {

ScratchFile::ScratchFile(const std::filesystem::path& path, int threads) {
  constexpr std::uint64_t kMostFiles = 127;
  const std::uint64_t files =
      std::min({std::uint64_t{4} * threads - 3, kMostFiles, DescriptorLimit() / 16 + 1});
  while (stripes_.size() < files) {
    stripes_.emplace_back(path);
    std::filesystem::remove(path);
  }
}

template <class Visit>
void ScratchFile::ForPieces(std::uint64_t offset, std::uint64_t bytes, const Visit& visit) const {
  constexpr std::uint64_t kPieceBytes = 1 << 20;
  for (std::uint64_t done = 0; done < bytes;) {
    const std::uint64_t piece = (offset + done) / kPieceBytes;
    const std::uint64_t within = (offset + done) % kPieceBytes;
    const Range part{done, std::min(bytes, done + kPieceBytes - within)};
    visit(stripes_[piece % stripes_.size()], piece / stripes_.size() * kPieceBytes + within, part);
    done = part.end;
  }
}

void ScratchFile::Read(std::uint64_t offset, std::span<Cell> cells) {
  ForPieces(offset, cells.size(), [&](const Stripe& stripe, std::uint64_t at, Range part) {
    stripe.moved += part.Size();
    if (!stripe.file.ReadAt(at, std::as_writable_bytes(cells.subspan(part.first, part.Size())))) {
      throw DamagedScratch(Path());
    }
  });
}

void ScratchFile::Write(std::uint64_t offset, std::span<const Cell> cells) {
  ForPieces(offset, cells.size(), [&](const Stripe& stripe, std::uint64_t at, Range part) {
    stripe.moved += part.Size();
    stripe.file.WriteAt(at, std::as_bytes(cells.subspan(part.first, part.Size())));
  });
}

bool ScratchFile::PrefetchingPays() {
  if (end_ == 0) return false;
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  if (std::exchange(disk_reads_, usage.ru_inblock) != static_cast<std::uint64_t>(usage.ru_inblock))
    since_disk_read_.emplace();
  constexpr double kLatelySeconds = 0.5;
  return since_disk_read_ && since_disk_read_->Seconds() < kLatelySeconds;
}

void ScratchFile::Prefetch(std::uint64_t offset, std::uint64_t bytes) const {
  ForPieces(offset, bytes, [](const Stripe& stripe, std::uint64_t at, Range part) {
    stripe.file.StartRead(at, part.Size());
  });
}

std::uint64_t ScratchFile::BytesMoved() const {
  std::uint64_t bytes = 0;
  for (const Stripe& stripe : stripes_) bytes += stripe.moved;
  return bytes;
}

}  // namespace awari
