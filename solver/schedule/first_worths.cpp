#include "solver/schedule/first_worths.h"

#include <stdexcept>

namespace awari {
namespace {

std::uint64_t MostFloorBytes(std::uint64_t matrix_bytes) {
  return Floors::RoomFor(matrix_bytes / kLanes * (kMostFloorBytes / kLanes));
}

}  // namespace

std::uint64_t BytesToSetFirstWorths(const TableShape& shape, Split split) {
  return shape.HeldBytes(split) +
         std::max(CaptureFeed::LeastBytes(split), MostFloorBytes(shape.MatrixBytes(split)));
}

void SetFirstWorths(TableState& table, Split split, CaptureFeed& captures) {
  const Context& context = table.GetContext();
  const Arena::Scope scope(context.arena);
  const Range rows{0, split.Rows()};
  const std::size_t blocks = BlocksOf(rows).end;
  const std::size_t strips = table.Worths(split).Strips();
  // A sweep goes down the rows of the fuller side, and along the strips of the emptier.
  Floors& floors = table.FloorsOf(split).emplace(
      strips, blocks,
      split.mover > split.opponent ? Floors::Order::kByBlock : Floors::Order::kByStrip);

  const Panels cells = table.Hold(split, rows, TableState::Contents::kDiscard);
  captures.FindExits(
      split, StoredStrips(split.opponent), cells, [&](std::size_t strip, Range lines, Cell* tile) {
        for (std::size_t first = lines.first; first < lines.end;
             first += kLanes, tile += kBlockBytes) {
          floors.SetSize(table.Mine().Local(strip), first / kLanes,
                         context.kernels.measure_floors(tile, std::min(kLanes, lines.end - first),
                                                        split.Start()));
        }
      });

  const std::uint64_t bytes = floors.Place();
  Cell* kept = table.TakeFloorMemory(bytes);
  if (kept == nullptr && context.scratch == nullptr)
    throw std::logic_error("a table without scratch outgrew its floors");
  Cell* packed = kept != nullptr ? kept : context.arena.Take(bytes);
  constexpr std::size_t kTaskBlocks = 64;
  context.workers.ForPieces({0, strips * blocks}, kTaskBlocks, [&](Range indexes, int) {
    for (std::size_t index = indexes.first; index < indexes.end; ++index) {
      const Range lines = rows.Piece(index % blocks, kLanes);
      context.kernels.split_exits(cells.Line(index / blocks, lines.first), lines.Size(),
                                  split.Start(),
                                  packed + floors.OffsetOf(index / blocks, index % blocks));
    }
  });
  context.workers.NoteBytes(2 * strips * cells.step + bytes);
  if (kept != nullptr) {
    floors.KeepAt(kept);
  } else {
    floors.CopyToScratch(packed, *context.scratch, context.workers);
  }
  table.Save(split, rows, cells);
  table.GetMeter().Report().floor_bytes += bytes;
}

}  // namespace awari
