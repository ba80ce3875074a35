#include "solver/stages/worth_keeper.h"

#include <algorithm>
#include <bit>

namespace awari {
namespace {

Change ChangeAt(Plane plane, int split, std::size_t row, std::size_t column) {
  return {static_cast<std::uint32_t>(row), static_cast<std::uint32_t>(column),
          static_cast<std::uint8_t>(plane), static_cast<std::uint8_t>(split)};
}

}  // namespace

WorthKeeper::WorthKeeper(const TableWork& work, ChangeLog& log)
    : work_(work), log_(log), threads_(work.GetWorkers().Threads()) {}

bool WorthKeeper::Compares() {
  if (work_.store.GetCommunicator().Any(log_.Overflowed())) log_.MarkOverflowed();
  return !log_.Overflowed();
}

void WorthKeeper::KeepTile(Plane plane, int split, std::size_t row, std::size_t column, Rows fresh,
                           Shape shape, int thread) {
  const Matrix& worths = work_.Worths(plane, split);
  Keep(ChangeAt(plane, split, row, column), fresh,
       worths.Memory().From(worths.GetShare().Local(row), column), shape, thread);
}

void WorthKeeper::KeepMatrix(Plane plane, int split, ColumnShare& fresh_columns) {
  Matrix& worths = work_.Worths(plane, split);
  // With nothing to compare, columns from other ranks go straight to their place.
  if (worths.GetShare().ranks > 1 && worths.InMemory() && !Compares()) {
    return fresh_columns.ReturnTo(worths);
  }
  const Matrix& fresh = fresh_columns.Return();
  const std::size_t columns = fresh.GetShape().columns;
  const auto keep_rows = [&](std::size_t local, std::size_t end, int thread) {
    const Rows rows = fresh.Memory().From(local, 0);
    if (log_.Overflowed()) return worths.Write(local, end - local, rows.first);
    worths.Update(local, end - local, threads_[thread].stored_rows, [&](Rows stored) {
      for (std::size_t column = 0; column < columns; column += kTileCells) {
        Keep(ChangeAt(plane, split, fresh.GetShare().Global(local), column), rows.From(0, column),
             stored.From(0, column), {end - local, std::min(kTileCells, columns - column)}, thread);
      }
    });
  };
  // A power of two, so that the rows of a task lie within one strip.
  const std::size_t rows_a_task =
      std::bit_floor(std::clamp<std::size_t>(kTileCells / fresh.Stride(), 1, kLanes));
  work_.GetWorkers().ForRanges(fresh.LocalRows(), rows_a_task, keep_rows);
}

void WorthKeeper::Keep(Change corner, Rows fresh, Rows stored, Shape shape, int thread) {
  if (log_.Overflowed())
    return work_.kernels.copy(fresh, stored, shape.rows, Padded(shape.columns));
  Difference* differences = threads_[thread].differences.data();
  const std::size_t count =
      work_.kernels.find_differences(fresh, stored, shape.rows, shape.columns, differences);
  log_.Add(count, [&](std::size_t index) {
    const auto [row, column] = differences[index];
    return Change{corner.row + row, corner.column + column, corner.plane,
                  corner.split,     stored[row][column],    fresh[row][column]};
  });
  for (const auto [row, column] : std::span(differences, count)) {
    stored[row][column] = fresh[row][column];
  }
}

}  // namespace awari
