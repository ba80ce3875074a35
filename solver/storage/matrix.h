#pragma once

#include <cstdint>
#include <vector>

#include "solver/cells.h"
#include "solver/storage/buffer.h"
#include "solver/storage/scratch_file.h"

namespace awari {

// Strips of rows are dealt out to the ranks in turn. This is one rank's hand.
struct Share {
  std::size_t rank = 0;
  std::size_t ranks = 1;

  // Rows are far fewer than 2^32, and a division of that width is the quicker.
  std::size_t Owner(std::uint32_t row) const {
    return ranks == 1
               ? 0
               : row / static_cast<std::uint32_t>(kLanes) % static_cast<std::uint32_t>(ranks);
  }
  bool Owns(std::uint32_t row) const { return Owner(row) == rank; }
  // A row's number among those of its owner, and back.
  std::size_t Local(std::uint32_t row) const {
    return ranks == 1 ? row
                      : row / static_cast<std::uint32_t>(kLanes * ranks) * kLanes + row % kLanes;
  }
  std::size_t Global(std::size_t local) const {
    return (local / kLanes * ranks + rank) * kLanes + local % kLanes;
  }
  // How many of the first `rows` rows it has.
  std::size_t Count(std::size_t rows) const;
};

struct Shape {
  std::size_t rows = 0;
  std::size_t columns = 0;

  std::size_t Stride() const { return StrideOf(columns); }
  std::uint64_t Bytes(Share share) const { return share.Count(rows) * Stride(); }
};

// One rank's rows of a matrix, in memory or in the scratch file. Threads may read and write
// different rows at once.
class Matrix {
 public:
  Matrix(std::uint16_t id, Shape shape, Share share, Cell* memory);
  // Every cell reads as `fill` until its row is written.
  Matrix(std::uint16_t id, Shape shape, Share share, ScratchFile& scratch, Cell fill);

  std::uint16_t Id() const { return id_; }
  const Shape& GetShape() const { return shape_; }
  const Share& GetShare() const { return share_; }
  std::size_t Stride() const { return memory_.stride; }
  std::size_t LocalRows() const { return share_.Count(shape_.rows); }

  bool InMemory() const { return in_memory_; }
  // The local rows. Requires InMemory().
  Rows Memory() const { return memory_; }

  bool AtHand(std::size_t row) const { return in_memory_ && share_.Owns(row); }
  // A row that is at hand, or that a RowFetcher has fetched.
  const Cell* Row(std::size_t row) const {
    return AtHand(row) ? memory_[share_.Local(row)] : fetched_[row];
  }

  // Copy whole local rows, wherever they are. Read throws DamagedScratch.
  void Read(std::size_t first_local, std::size_t rows, Cell* to) const;
  void Write(std::size_t first_local, std::size_t rows, const Cell* from);

  // Calls change(rows) on them where they are, or on a copy in `room` that is then written back.
  template <class Change>
  void Update(std::size_t first_local, std::size_t rows, Buffer& room, const Change& change) {
    if (in_memory_) return change(memory_.From(first_local, 0));
    const Rows copy{room.Fit(rows * Stride()), Stride()};
    ReadScratch(first_local, rows, copy.first);
    change(copy);
    WriteScratch(first_local, rows, copy.first);
  }

 private:
  friend class Store;
  friend class RowFetcher;

  static constexpr std::uint32_t kUnwritten = 0;
  std::uint32_t RowChecksum(const Cell* row) const;
  void ReadScratch(std::size_t first_local, std::size_t rows, Cell* to) const;
  void WriteScratch(std::size_t first_local, std::size_t rows, const Cell* from);

  std::uint16_t id_;
  Shape shape_;
  Share share_;
  bool in_memory_;
  Rows memory_;
  std::vector<const Cell*> fetched_;

  ScratchFile* scratch_ = nullptr;
  std::uint64_t scratch_offset_ = 0;
  Cell fill_ = kNoMove;
  std::vector<std::uint32_t> checksums_;  // of each local row on scratch, or kUnwritten
};

}  // namespace awari
