#include "solver/storage/matrix.h"

#include <algorithm>

#include "db/checksum.h"

namespace awari {

std::size_t Share::Count(std::size_t rows) const {
  const std::size_t deal = kLanes * ranks;
  const std::size_t rest = rows % deal;
  return rows / deal * kLanes + std::min(kLanes, rest - std::min(rest, rank * kLanes));
}

Matrix::Matrix(std::uint16_t id, Shape shape, Share share, Cell* memory)
    : id_(id), shape_(shape), share_(share), in_memory_(true), memory_{memory, shape.Stride()} {}

Matrix::Matrix(std::uint16_t id, Shape shape, Share share, ScratchFile& scratch, Cell fill)
    : id_(id),
      shape_(shape),
      share_(share),
      in_memory_(false),
      memory_{nullptr, shape.Stride()},
      scratch_(&scratch),
      scratch_offset_(scratch.Reserve(shape.Bytes(share))),
      fill_(fill),
      checksums_(LocalRows(), kUnwritten) {}

void Matrix::Read(std::size_t first_local, std::size_t rows, Cell* to) const {
  if (!in_memory_) return ReadScratch(first_local, rows, to);
  std::copy_n(memory_[first_local], rows * Stride(), to);
}

void Matrix::Write(std::size_t first_local, std::size_t rows, const Cell* from) {
  if (!in_memory_) return WriteScratch(first_local, rows, from);
  std::copy_n(from, rows * Stride(), memory_[first_local]);
}

std::uint32_t Matrix::RowChecksum(const Cell* row) const {
  return std::max(kUnwritten + 1, ShortChecksum(std::as_bytes(std::span(row, Stride()))));
}

void Matrix::ReadScratch(std::size_t first_local, std::size_t rows, Cell* to) const {
  const std::size_t end = first_local + rows;
  for (std::size_t row = first_local; row < end;) {
    const bool written = checksums_[row] != kUnwritten;
    std::size_t run_end = row + 1;
    while (run_end < end && (checksums_[run_end] != kUnwritten) == written) ++run_end;
    const std::span run(to, (run_end - row) * Stride());
    if (written) {
      scratch_->Read(scratch_offset_ + row * Stride(), run);
    } else {
      std::fill(run.begin(), run.end(), fill_);
    }
    for (; row < run_end; ++row, to += Stride()) {
      if (written && RowChecksum(to) != checksums_[row]) throw DamagedScratch(scratch_->Path());
    }
  }
}

void Matrix::WriteScratch(std::size_t first_local, std::size_t rows, const Cell* from) {
  for (std::size_t row = 0; row < rows; ++row) {
    checksums_[first_local + row] = RowChecksum(from + row * Stride());
  }
  scratch_->Write(scratch_offset_ + first_local * Stride(), {from, rows * Stride()});
}

}  // namespace awari
