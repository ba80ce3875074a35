#pragma once

#include <vector>

#include "solver/stages/strip_rounds.h"
#include "solver/stages/table_work.h"

namespace awari {

// The terms of the recurrence for one strip, looked up once and then applied tile by tile. Only the
// moves whose rows this rank owns are among them.
class StripMoves {
 public:
  // A job whose moves are all that cross and, if `with_own_row`, those that stay in their row too.
  // Its `run` is left to the caller. `by_thread` is the working memory for relaying.
  static StripJob Job(const TableWork& work, Plane plane, int split, bool with_own_row,
                      std::span<StripMoves> by_thread);

  // Requires that the job's round has begun.
  void Prepare(const TableWork& work, Plane plane, int split, const StripTask& task,
               bool with_own_row);

  // Sets a tile of columns, from `column` on, to the best of the moves that leave the mover's row:
  // the exits, and the quiet moves that carry stones across. Relayed moves of any kind are
  // included. Another rank's strip has its exits there, so its tile must start as kNoMove.
  void BestLeaving(std::size_t column, std::size_t width, Rows tile) const;
  // Raises it by the own-row moves that lead to earlier strips.
  void RaiseByOuterMoves(std::size_t column, std::size_t width, Rows tile) const {
    kernels_->max_rows(outer_, column, width, tile);
  }

  // What those read over all tiles.
  std::uint64_t BytesRead() const { return bytes_read_; }

 private:
  struct Group {
    const CrossingPlan* plan;
    std::size_t first, count;  // of crossings_
  };

  void LookUpMoves(const TableWork& work, Plane plane, int split, const Strip& strip,
                   const LaneMap& lanes, bool with_own_row);
  void RaiseByCrossings(std::size_t column, Rows tile) const;

  const Kernels* kernels_ = nullptr;
  std::vector<Source> exits_;
  std::span<const Source> relayed_;
  std::vector<Source> crossings_;
  std::vector<Group> groups_;
  std::vector<Source> outer_;
  std::uint64_t bytes_read_ = 0;
};

}  // namespace awari
