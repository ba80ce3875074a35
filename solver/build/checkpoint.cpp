#include "solver/build/checkpoint.h"

#include <array>
#include <cstring>

#include "db/checksum.h"

namespace awari {
namespace {

// Raise it whenever HalfOrder, Cell or the pieces change, so that older pieces are not taken.
constexpr std::uint64_t kLayoutVersion = 2;

using PieceChecksum = std::uint64_t;

std::uint64_t BytesOfPanel(std::size_t rows) {
  return rows * kLanes + PiecesOf(rows, Checkpoint::kPieceLines) * sizeof(PieceChecksum);
}

std::uint64_t BytesOfSplits(int stones, int splits) {
  std::uint64_t bytes = 0;
  for (int mover = 0; mover < splits; ++mover) {
    bytes += StoredStrips(stones - mover).Size() * BytesOfPanel(HalfCount(mover));
  }
  return bytes;
}

std::uint64_t MatrixOffset(int stones, Plane plane, int mover) {
  return static_cast<int>(plane) * BytesOfSplits(stones, stones + 1) + BytesOfSplits(stones, mover);
}

struct Piece {
  std::span<Cell> worths;
  std::uint64_t offset;
  std::span<std::byte> bytes;  // working memory for the cells, then their checksum
  std::uint64_t seed;          // ties the piece to its table, its sources and its place

  std::byte* Seal() const { return &bytes[worths.size()]; }
  PieceChecksum Sum() const { return Checksum(bytes.first(worths.size()), seed); }
};

void ForPieces(TableState& table, std::uint64_t seed, Split split, Panels worths,
               const std::function<void(const Piece&)>& task) {
  const Range rows{0, split.Rows()};
  const std::size_t pieces = PiecesOf(rows.end, Checkpoint::kPieceLines);
  const std::uint64_t start = MatrixOffset(table.Shape().stones, split.plane, split.mover);
  table.GetWorkers().For(table.Worths(split).Strips() * pieces, [&](std::size_t index, int thread) {
    const Range lines = rows.Piece(index % pieces, Checkpoint::kPieceLines);
    const std::uint64_t offset = start +
                                 table.Mine().Global(index / pieces) * BytesOfPanel(rows.end) +
                                 BytesOfPanel(lines.first);
    const std::size_t size = BytesOfPanel(lines.Size());
    task({{worths.Line(index / pieces, lines.first), lines.Size() * kLanes},
          offset,
          std::as_writable_bytes(std::span(table.MemoryOf(thread).cells.Fit(size), size)),
          seed ^ offset});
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

void Checkpoint::Restore(TableState& table) {
  if (!std::filesystem::exists(path_)) return;
  if (!file_) file_.emplace(path_, File::Mode::kUpdate);
  std::atomic<std::uint64_t> restored = 0;
  for (const Plane plane : table.Planes()) {
    for (int mover = 0; mover <= id_.stones; ++mover) {
      const Split split = table.Shape().SplitOf(plane, mover);
      const Arena::Scope scope(table.GetContext().arena);
      const Panels worths = table.Hold(split, {0, split.Rows()}, TableState::Contents::kLoad);
      ForPieces(table, seed_, split, worths, [&](const Piece& piece) {
        if (!file_->ReadAt(piece.offset, piece.bytes)) return;
        const PieceChecksum sum = piece.Sum();
        if (std::memcmp(&sum, piece.Seal(), sizeof sum) != 0) return;
        std::memcpy(piece.worths.data(), piece.bytes.data(), piece.worths.size());
        restored += piece.bytes.size();
      });
      table.Save(split, {0, split.Rows()}, worths);
    }
  }
  table.GetMeter().Report().restored_bytes += restored;
}

void Checkpoint::SaveIfDue(TableState& table) {
  const std::vector<Plane>& planes = table.Planes();
  const std::size_t matrices = planes.size() * (id_.stones + 1);
  while (seconds_spent_ < policy_.time_share * age_.Seconds()) {
    next_matrix_ %= matrices;
    if (next_matrix_ == 0) {
      if (age_.Seconds() < round_began_ + policy_.interval_seconds) return;
      round_began_ = age_.Seconds();
    }
    const Stopwatch watch;
    Save(table, table.Shape().SplitOf(planes[next_matrix_ % planes.size()],
                                      static_cast<int>(next_matrix_ / planes.size())));
    seconds_spent_ += watch.Seconds();
    if (++next_matrix_ == matrices) return;
  }
}

void Checkpoint::Save(TableState& table, Split split) {
  if (!file_) file_.emplace(path_, File::Mode::kUpdate);
  const Arena::Scope scope(table.GetContext().arena);
  const Panels worths = table.Hold(split, {0, split.Rows()}, TableState::Contents::kLoad);
  ForPieces(table, seed_, split, worths, [&](const Piece& piece) {
    std::memcpy(piece.bytes.data(), piece.worths.data(), piece.worths.size());
    const PieceChecksum sum = piece.Sum();
    std::memcpy(piece.Seal(), &sum, sizeof sum);
    file_->WriteAt(piece.offset, piece.bytes);
  });
  const std::uint64_t start = MatrixOffset(id_.stones, split.plane, split.mover);
  file_->StartSync(start, MatrixOffset(id_.stones, split.plane, split.mover + 1) - start);
}

}  // namespace awari
