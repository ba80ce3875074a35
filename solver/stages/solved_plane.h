#pragma once

#include "solver/stages/table_work.h"

namespace awari {

// A finished plane as rows of a table file: a signed byte for each opponent's half, in
// lexicographic order. They take the place of the exits, which are no longer needed.
class SolvedPlane {
 public:
  // Every rank calls it.
  SolvedPlane(const TableWork& work, Plane plane);

  const TableWork& Work() const { return work_; }
  Plane GetPlane() const { return plane_; }

  // `rank` is the lexicographic rank of the mover's half among those of `split` stones.
  void Want(RowFetcher& fetcher, int split, std::size_t rank) const {
    fetcher.Want(work_.Exits(plane_, split), work_.geometry.Order(split).PlaceOfRank(rank));
  }
  // Requires that the row is at hand or fetched.
  std::span<const std::int8_t> Row(int split, std::size_t rank) const {
    const Matrix& matrix = work_.Exits(plane_, split);
    const Cell* row = matrix.Row(work_.geometry.Order(split).PlaceOfRank(rank));
    return {reinterpret_cast<const std::int8_t*>(row), matrix.GetShape().columns};
  }

 private:
  void Reorder(int split) const;

  const TableWork& work_;
  Plane plane_;
};

// Walks the rows of a table in the order of BoardIndex.
class RowCursor {
 public:
  explicit RowCursor(int stones) : stones_(stones) {}

  bool Done() const { return done_; }
  int Split() const { return mover_.Stones(); }
  std::size_t Rank() const { return next_rank_[Split()]; }
  void Next() {
    ++next_rank_[Split()];
    done_ = !NextMoverHalf(mover_, stones_);
  }

 private:
  int stones_;
  Half mover_;
  std::array<std::size_t, kMaxStones + 1> next_rank_{};
  bool done_ = false;
};

}  // namespace awari
