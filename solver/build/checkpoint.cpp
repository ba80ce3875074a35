#include "solver/build/checkpoint.h"

#include <array>
#include <cstring>

#include "db/checksum.h"
#include "solver/schedule/placement.h"

namespace awari {
namespace {

// Raise it whenever HalfOrder, Cell or StrideOf changes, so that older pieces are not taken.
constexpr std::uint64_t kLayoutVersion = 1;

using PieceChecksum = std::uint64_t;

std::uint64_t BytesOfSplits(int stones, int splits) {
  std::uint64_t bytes = 0;
  for (int split = 0; split < splits; ++split) {
    const Shape shape = SplitShape(stones, split);
    bytes += shape.Bytes({}) + PiecesOf(shape.rows, kLanes) * sizeof(PieceChecksum);
  }
  return bytes;
}

std::uint64_t MatrixOffset(int stones, Plane plane, int split) {
  return static_cast<int>(plane) * BytesOfSplits(stones, stones + 1) + BytesOfSplits(stones, split);
}

struct Piece {
  std::size_t first_local;
  std::size_t rows;
  std::uint64_t offset;
  std::span<std::byte> bytes;  // working memory for the cells, then their checksum
  std::uint64_t seed;          // ties the piece to its table, its sources and its place

  Cell* Cells() const { return reinterpret_cast<Cell*>(bytes.data()); }
  std::byte* Seal() const { return &bytes[bytes.size() - sizeof(PieceChecksum)]; }
  PieceChecksum Sum() const { return Checksum({bytes.data(), Seal()}, seed); }
};

void ForPieces(const TableWork& work, std::uint64_t seed, Plane plane, int split,
               const std::function<void(const Piece&)>& task) {
  const Matrix& matrix = work.Worths(plane, split);
  const std::uint64_t start = MatrixOffset(work.stones, plane, split);
  std::vector<Buffer> buffers(work.GetWorkers().Threads());
  work.GetWorkers().ForRanges(
      matrix.LocalRows(), kLanes, [&](std::size_t first, std::size_t end, int thread) {
        const std::size_t strip = matrix.GetShare().Global(first) / kLanes;
        const std::uint64_t offset =
            start + strip * (kLanes * matrix.Stride() + sizeof(PieceChecksum));
        const std::size_t size = (end - first) * matrix.Stride() + sizeof(PieceChecksum);
        task({first, end - first, offset,
              std::as_writable_bytes(std::span(buffers[thread].Fit(size), size)), seed ^ offset});
      });
}

}  // namespace

Checkpoint::Checkpoint(std::filesystem::path path, TableId id, const Sources& sources,
                       CheckpointPolicy policy)
    : path_(std::move(path)), id_(id), policy_(policy) {
  const std::array origin = {kLayoutVersion, static_cast<std::uint64_t>(id.rules),
                             static_cast<std::uint64_t>(id.stones)};
  seed_ = Checksum(std::as_bytes(std::span(origin)));
  for (const auto& [stones, fingerprint] : sources)
    seed_ = Checksum(std::as_bytes(std::span(fingerprint)), seed_);
}

std::uint64_t Checkpoint::Bytes(TableId id) {
  return PlanesOf(id.rules).size() * BytesOfSplits(id.stones, id.stones + 1);
}

void Checkpoint::Restore(const TableWork& work) {
  if (!std::filesystem::exists(path_)) return;
  if (!file_) file_.emplace(path_, File::Mode::kUpdate);
  std::atomic<std::uint64_t> restored = 0;
  for (const Plane plane : work.planes) {
    for (int split = 0; split <= work.stones; ++split) {
      ForPieces(work, seed_, plane, split, [&](const Piece& piece) {
        if (!file_->ReadAt(piece.offset, piece.bytes)) return;
        const PieceChecksum sum = piece.Sum();
        if (std::memcmp(&sum, piece.Seal(), sizeof sum) != 0) return;
        work.Worths(plane, split).Write(piece.first_local, piece.rows, piece.Cells());
        restored += piece.bytes.size();
      });
    }
  }
  work.meter.Report().restored_bytes += restored;
}

void Checkpoint::SaveIfDue(const TableWork& work) {
  const std::size_t matrices = work.planes.size() * (work.stones + 1);
  while (seconds_spent_ < policy_.time_share * age_.Seconds()) {
    next_matrix_ %= matrices;
    if (next_matrix_ == 0) {
      if (age_.Seconds() < round_began_ + policy_.interval_seconds) return;
      round_began_ = age_.Seconds();
    }
    const Stopwatch watch;
    Save(work, work.planes[next_matrix_ % work.planes.size()],
         static_cast<int>(next_matrix_ / work.planes.size()));
    seconds_spent_ += watch.Seconds();
    if (++next_matrix_ == matrices) return;
  }
}

void Checkpoint::Save(const TableWork& work, Plane plane, int split) {
  if (!file_) file_.emplace(path_, File::Mode::kUpdate);
  ForPieces(work, seed_, plane, split, [&](const Piece& piece) {
    work.Worths(plane, split).Read(piece.first_local, piece.rows, piece.Cells());
    const PieceChecksum sum = piece.Sum();
    std::memcpy(piece.Seal(), &sum, sizeof sum);
    file_->WriteAt(piece.offset, piece.bytes);
  });
  const std::uint64_t start = MatrixOffset(id_.stones, plane, split);
  file_->StartSync(start, MatrixOffset(id_.stones, plane, split + 1) - start);
}

}  // namespace awari
