#pragma once

#include "solver/store/store.h"

namespace awari {

// A strip of one matrix's rows is a strip of its transpose's columns, so the rank that owns the
// first needs the second from every row. This holds those columns side by side until the store's
// scope ends. For a team of one it is the matrix itself.
class ColumnShare {
 public:
  // Requires matrix.InMemory(). The contents start unspecified.
  ColumnShare(Store& store, Matrix& matrix);

  static std::uint64_t Bytes(Shape shape, Share share) {
    return share.ranks == 1 ? 0 : shape.rows * StrideOf(share.Count(shape.columns));
  }

  // How many columns a rank has, padded.
  std::size_t WidthOf(std::size_t rank) const {
    return Padded(Share{rank, matrix_.GetShare().ranks}.Count(matrix_.GetShape().columns));
  }
  // This rank's columns of every row.
  Rows Mine() const { return columns_; }
  // The kLanes columns from `first_column` on, which starts a strip of this rank's.
  Rows StripAt(std::size_t first_column) const {
    return columns_.From(0, matrix_.GetShare().Local(first_column));
  }

  // From the matrix, and back into it. Every rank calls them.
  void Collect() { Move(true, matrix_); }
  Matrix& Return() {
    Move(false, matrix_);
    return matrix_;
  }
  // Into another of its shape instead. Requires that one in memory, and a team of several.
  void ReturnTo(Matrix& other) { Move(false, other); }

 private:
  void Move(bool collect, Matrix& matrix);

  Store& store_;
  Matrix& matrix_;
  Rows columns_;
};

}  // namespace awari
