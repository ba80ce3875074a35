#pragma once

#include <optional>

#include "solver/cells.h"
#include "solver/storage/buffer.h"
#include "solver/storage/scratch_rows.h"

namespace awari {

// One rank's strips of a matrix. In memory they are panels. On scratch they are rows, since that is
// what a move reads.
class Matrix {
 public:
  Matrix(std::size_t rows, std::size_t strips, Cell* memory)
      : strips_(strips), memory_{memory, PanelBytes(rows)} {}
  Matrix(std::size_t rows, std::size_t strips, ScratchFile& file)
      : strips_(strips), scratch_(std::in_place, file, rows, strips * kLanes) {}

  std::size_t Strips() const { return strips_; }
  std::size_t RowBytes() const { return strips_ * kLanes; }

  bool InMemory() const { return !scratch_; }
  Panels Memory() const { return memory_; }
  ScratchRows& Scratch() { return *scratch_; }
  const ScratchRows& Scratch() const { return *scratch_; }

  // Copy rows between scratch and panels that begin with the first of them.
  void Load(Range rows, Panels to, Buffer& room) const;
  void Save(Range rows, Panels from, Buffer& room);

 private:
  std::size_t strips_;
  Panels memory_;
  std::optional<ScratchRows> scratch_;
};

}  // namespace awari
