#pragma once

#include <vector>

#include "solver/stages/change_log.h"
#include "solver/stages/table_work.h"
#include "solver/store/column_share.h"

namespace awari {

// Stores the worths that a sweep has found, and logs those that differ for as long as they are few.
class WorthKeeper {
 public:
  WorthKeeper(const TableWork& work, ChangeLog& log);

  // Whether the old worths still matter. Every rank calls it, and gets the same answer.
  bool Compares();

  // A rectangle of at most a tile's cells, within one strip of a matrix that is in memory.
  void KeepTile(Plane plane, int split, std::size_t row, std::size_t column, Rows fresh,
                Shape shape, int thread);
  // A whole matrix, wherever it lives, from the columns that each rank has. Every rank calls it.
  void KeepMatrix(Plane plane, int split, ColumnShare& fresh_columns);

 private:
  static constexpr std::size_t kTileCells = kLanes * kTileColumns;

  struct ThreadMemory {
    std::vector<Difference> differences = std::vector<Difference>(kTileCells);
    Buffer stored_rows;
  };

  void Keep(Change corner, Rows fresh, Rows stored, Shape shape, int thread);

  const TableWork& work_;
  ChangeLog& log_;
  std::vector<ThreadMemory> threads_;
};

}  // namespace awari
