#include "solver/schedule/tiles.h"

#include <atomic>

namespace awari {

std::uint64_t PlayTiles(TableState& table, const RowSource& source, const TileJob& job) {
  constexpr std::size_t kLeastTaskLines = 1024;
  const std::vector<TilePlan>& tiles = table.GetGeometry().Tiles(job.split.mover);
  const Range local = table.Mine().Local(job.strips);
  std::atomic<std::uint64_t> bytes = 0;
  const auto play = [&](Range indexes, int thread) {
    StripRows& rows = table.MemoryOf(thread).rows;
    std::uint64_t moved = 0;
    for (std::size_t index = indexes.first; index < indexes.end; ++index) {
      const TilePlan& plan = tiles[index % tiles.size()];
      const std::size_t strip = table.Mine().Global(local.first + index / tiles.size());
      Cell* panel = job.best.Line(index / tiles.size());
      for (const Range lines : plan.Lines()) {
        if (job.clear) std::fill(panel + lines.first * kLanes, panel + lines.end * kLanes, kNoMove);
        moved += lines.Size() * kLanes;
      }
      source.Point(strip, rows);
      moved += rows.RaiseByMoves(table.GetContext().kernels, plan, panel);
      if (!job.finish) continue;
      for (const Range lines : plan.Lines()) job.finish(strip, lines, panel + lines.first * kLanes);
    }
    bytes += moved;
  };
  table.GetWorkers().ForPieces({0, local.Size() * tiles.size()},
                               kLeastTaskLines / Padded(job.split.Rows()), play);
  table.GetWorkers().NoteBytes(bytes);
  return bytes;
}

}  // namespace awari
