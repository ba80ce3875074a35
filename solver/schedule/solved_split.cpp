#include "solver/schedule/solved_split.h"

#include <cstring>

#include "solver/schedule/row_feed.h"

namespace awari {
namespace {

RowFeed::Job JobOfFullStrips(Split split) {
  return {.split = split, .strips = FullStrips(split.opponent), .with_own_row = true};
}

}  // namespace

std::uint64_t SolvedSplit::Bytes(const TableShape& shape, Split split) {
  return shape.Most(FullStrips(split.opponent)) * PanelBytes(split.Rows()) +
         std::max({CaptureFeed::LeastBytes(split), RowFeed::Bytes(shape, JobOfFullStrips(split)),
                   shape.HeldBytes(split)});
}

SolvedSplit::SolvedSplit(TableState& table, Split split, CaptureFeed& captures)
    : table_(table),
      split_(split),
      scope_(table.GetContext().arena),
      stored_strips_(table.Worths(split).Strips()) {
  const RowFeed::Job job = JobOfFullStrips(split);
  full_ = table.TakePanels(table.Mine().Local(job.strips).Size(), split.Rows());
  captures.FindExits(split, job.strips, full_);
  {
    const Arena::Scope feed_scope(table.GetContext().arena);
    RowFeed feed(table, job);
    feed.ForBatches([&](Range strips) {
      PlayTiles(table, feed,
                {.split = split,
                 .strips = strips,
                 .best = full_.From(table.Mine().Local(strips).first - stored_strips_),
                 .clear = false,
                 .finish = [](std::size_t, Range lines, Cell* tile) {
                   std::transform(tile, tile + lines.Size() * kLanes, tile, Negated);
                 }});
    });
  }
  stored_ = table.Hold(split, {0, split.Rows()}, TableState::Contents::kLoad);
}

Range SolvedSplit::FileRowsOf(Range boards) const {
  const std::size_t columns = HalfCount(split_.opponent);
  return boards.Size() == 0 ? Range{}
                            : Range{boards.first / columns, PiecesOf(boards.end, columns)};
}

std::size_t SolvedSplit::StripsOf(std::size_t rank) const {
  return table_.Mine().Of(rank).Local(FullStrips(split_.opponent)).end;
}

void SolvedSplit::Gather(const std::function<Range(std::size_t)>& wanted) {
  const Partition& mine = table_.Mine();
  if (mine.ranks == 1) return;
  const std::size_t strips = StripsOf(mine.rank);
  const Range my_rows = FileRowsOf(wanted(mine.rank));
  first_gathered_ = my_rows.first;
  std::vector<std::uint64_t> out_bytes(mine.ranks);
  std::vector<std::uint64_t> in_bytes(mine.ranks);
  for (std::size_t rank = 0; rank < mine.ranks; ++rank) {
    if (rank == mine.rank) continue;
    out_bytes[rank] = FileRowsOf(wanted(rank)).Size() * strips * kLanes;
    in_bytes[rank] = my_rows.Size() * StripsOf(rank) * kLanes;
  }
  out_.Resize(out_bytes);
  in_.Resize(in_bytes);

  const std::span places = table_.GetGeometry().Order(split_.mover).Places();
  for (std::size_t rank = 0; rank < mine.ranks; ++rank) {
    if (out_bytes[rank] == 0) continue;
    const Range rows = FileRowsOf(wanted(rank));
    table_.GetWorkers().ForPieces(rows, kTransferBytes / (strips * kLanes), [&](Range some, int) {
      Cell* to = &out_.Of(rank)[(some.first - rows.first) * strips * kLanes];
      for (std::size_t row = some.first; row < some.end; ++row) {
        for (std::size_t local = 0; local < strips; ++local, to += kLanes) {
          __builtin_prefetch(LineAt(local, places[std::min(row + 1, some.end - 1)]));
          std::memcpy(to, LineAt(local, places[row]), kLanes);
        }
      }
    });
  }
  table_.GetContext().communicator.Start(out_.All(), in_.All())();
}

void SolvedSplit::Assemble(std::size_t file_row, Cell* row) const {
  const Partition& mine = table_.Mine();
  const std::size_t place = table_.GetGeometry().Order(split_.mover).Places()[file_row];
  // In order, so that the full halves write over the unused lanes of the last stored strip.
  for (std::size_t strip = 0; strip < FullStrips(split_.opponent).end; ++strip) {
    const std::size_t owner = mine.Owner(strip);
    const Cell* line =
        owner == mine.rank
            ? LineAt(mine.Local(strip), place)
            : &in_.Of(owner)[((file_row - first_gathered_) * StripsOf(owner) + mine.Local(strip)) *
                             kLanes];
    std::memcpy(row + PlacesOfStrip(split_.opponent, strip).first, line, kLanes);
  }
}

void SolvedSplit::Read(std::uint64_t first, std::span<std::int8_t> values, int thread) const {
  const std::span row_places = table_.GetGeometry().Order(split_.mover).Places();
  const std::span places = table_.GetGeometry().Order(split_.opponent).Places();
  const std::size_t strips = StripsOf(table_.Mine().rank);
  Cell* row = table_.MemoryOf(thread).cells.Fit(places.size() + kLanes);
  std::int8_t* to = values.data();
  const Range boards{first, first + values.size()};
  const Range file_rows = FileRowsOf(boards);
  for (std::size_t file_row = file_rows.first; file_row < file_rows.end; ++file_row) {
    Assemble(file_row, row);
    const std::uint64_t row_first = file_row * places.size();
    const Range part = boards.Within({row_first, row_first + places.size()});
    const std::uint32_t* place = &places[part.first - row_first];
    const std::size_t next_row = row_places[std::min(file_row + 1, file_rows.end - 1)];
    for (std::size_t done = 0; done < part.Size(); done += kLanes) {
      if (done / kLanes < strips) __builtin_prefetch(LineAt(done / kLanes, next_row));
      const std::size_t count = std::min(kLanes, part.Size() - done);
#pragma GCC unroll 8
      for (std::size_t at = 0; at < count; ++at) to[at] = static_cast<std::int8_t>(row[place[at]]);
      to += count;
      place += count;
    }
  }
  for (std::int8_t& value : values) value = static_cast<std::int8_t>(CellOf(0) - value);
}

}  // namespace awari
