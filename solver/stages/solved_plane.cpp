#include "solver/stages/solved_plane.h"

#include <algorithm>
#include <cstring>

#include "solver/store/column_share.h"

namespace awari {

SolvedPlane::SolvedPlane(const TableWork& work, Plane plane) : work_(work), plane_(plane) {
  for (int split = 0; split <= work.stones; ++split) {
    Reorder(split);
    work.meter.Advance(work.ShareOf(split));
  }
}

// Values are the transpose of worths, and reading the rows of those in lexicographic order puts the
// columns of these in that order for nothing.
void SolvedPlane::Reorder(int split) const {
  Store& store = work_.store;
  const Store::Scope scope(store);
  Matrix& worths = work_.Worths(plane_, work_.stones - split);
  Matrix& values = work_.Exits(plane_, split);
  store.Hold(worths, Store::Contents::kLoad);
  store.Hold(values, Store::Contents::kDiscard);
  ColumnShare columns(store, worths);
  columns.Collect();

  const HalfOrder& opponents = work_.geometry.Order(work_.stones - split);
  const std::size_t tiles = PiecesOf(opponents.Size(), kTileColumns);
  const std::size_t tasks = PiecesOf(values.LocalRows(), kLanes) * tiles;
  work_.GetWorkers().For(tasks, [&](std::size_t task, int) {
    const std::size_t local = task / tiles * kLanes;
    const Rows from = columns.StripAt(values.GetShare().Global(local));
    const std::size_t first = task % tiles * kTileColumns;
    const std::size_t end = std::min(opponents.Size(), first + kTileColumns);
    alignas(kLanes) Cell lines[kLanes][kLanes];
    alignas(kLanes) Cell tile_cells[kLanes][kTileColumns + kLanes];
    const Rows tile{tile_cells[0], sizeof tile_cells[0]};
    for (std::size_t block = first; block < end; block += kLanes) {
      for (std::size_t rank = block; rank < std::min(end, block + kLanes); ++rank) {
        __builtin_prefetch(from[opponents.PlaceOfRank(std::min(end - 1, rank + kLanes))]);
        std::memcpy(lines[rank - block], from[opponents.PlaceOfRank(rank)], kLanes);
      }
      work_.kernels.subtract_transposed(CellOf(0), {lines[0], kLanes}, tile.From(0, block - first));
    }
    work_.kernels.copy(tile, values.Memory().From(local, first),
                       std::min(kLanes, values.LocalRows() - local), Padded(end - first));
  });
  store.Save(values);
}

}  // namespace awari
