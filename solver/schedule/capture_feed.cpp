#include "solver/schedule/capture_feed.h"

#include <bit>
#include <cstring>

#include "solver/stages/exits.h"

namespace awari {

std::uint64_t CaptureFeed::RowBytes(Split split, Crossing crossing) {
  return crossing.lands ? StoredStrips(split.mover - crossing.stones).Size() * kLanes : 0;
}

std::uint64_t CaptureFeed::LeastBytes(Split split) {
  std::uint64_t bytes = 0;
  for (const Crossing crossing : CrossingsOf(split.mover)) bytes += RowBytes(split, crossing);
  return bytes * std::min(kLanes, HalfCount(split.opponent));
}

LaneSet CaptureFeed::CapturingLanes(std::size_t strip, std::size_t crossing) const {
  return table_.GetGeometry().LandingsOf(split_.opponent, crossing).OfStrip(strip).capturing;
}

void CaptureFeed::FindExits(Split split, Range strips, Panels exits,
                            const std::function<void(std::size_t, Range, Cell*)>& finish) {
  split_ = split;
  crossings_ = CrossingsOf(split.mover);
  const Partition& mine = table_.Mine();
  const Range local = mine.Local(strips);
  Arena& arena = table_.GetContext().arena;
  for (Range rest = local; rest.Size() > 0; rest.first = batch_.end) {
    const Arena::Scope scope(arena);
    const std::uint64_t bytes = PlaceBatch(rest, arena.Free());
    rows_ = arena.Take(bytes);
    ReadBatch(bytes);
    table_.GetWorkers().NoteBytes(2 * bytes);
    PlayTiles(table_, *this,
              {.split = split,
               .strips = {mine.Global(batch_.first), mine.Global(batch_.end)},
               .best = exits.From(batch_.first - local.first),
               .finish = [&](std::size_t strip, Range lines, Cell* tile) {
                 MarkEnds(table_.GetGeometry(), split, strip, lines, tile);
                 if (finish) finish(strip, lines, tile);
               }});
  }
}

std::uint64_t CaptureFeed::PlaceBatch(Range local, std::uint64_t most_bytes) {
  offsets_.clear();
  std::uint64_t bytes = 0;
  for (batch_ = {local.first, local.first}; batch_.end < local.end; ++batch_.end) {
    std::uint64_t more = bytes;
    for (std::size_t crossing = 0; crossing < crossings_.size(); ++crossing) {
      offsets_.push_back(more);
      more += std::popcount(CapturingLanes(table_.Mine().Global(batch_.end), crossing)) *
              RowBytes(split_, crossings_[crossing]);
    }
    if (more > most_bytes && batch_.Size() > 0) break;
    bytes = more;
  }
  return bytes;
}

// The opponents' halves are taken in lexicographic order, in which the rows that they lead to
// follow each other in the files, so that short rows share the blocks that are decoded.
void CaptureFeed::ReadBatch(std::uint64_t bytes) {
  const std::size_t task_values = table_.Shape().grain.TaskSize(bytes / 4, 64 << 10, 1 << 20);
  constexpr std::size_t kValuesAHalf = 64;  // what looking at a half costs, however short its row
  const Range all{0, HalfCount(split_.opponent)};
  std::vector<std::pair<std::size_t, Range>> tasks;
  for (std::size_t crossing = 0; crossing < crossings_.size(); ++crossing) {
    if (!crossings_[crossing].lands) continue;
    const std::size_t halves =
        PiecesOf(task_values, kValuesAHalf + RowBytes(split_, crossings_[crossing]));
    for (std::size_t piece = 0; piece < PiecesOf(all.end, halves); ++piece) {
      tasks.emplace_back(crossing, all.Piece(piece, halves));
    }
  }
  table_.GetWorkers().For(tasks.size(), [&](std::size_t index, int thread) {
    ReadRows(tasks[index].first, tasks[index].second, thread);
  });
}

void CaptureFeed::ReadRows(std::size_t crossing, Range in_file_order, int thread) {
  const Geometry& geometry = table_.GetGeometry();
  const Partition& mine = table_.Mine();
  const HalfOrder& opponents = geometry.Order(split_.opponent);
  const HalfOrder& left_behind = geometry.Order(split_.mover - crossings_[crossing].stones);
  const std::uint64_t row_bytes = RowBytes(split_, crossings_[crossing]);
  const std::span values(
      reinterpret_cast<std::int8_t*>(threads_[thread].values.Fit(left_behind.Size())),
      left_behind.Size());
  Cell* row = table_.MemoryOf(thread).cells.Fit(Padded(left_behind.Size()));
  std::array<CaptureSources::Reader, kMostCapture + 1> readers;

  for (const std::uint32_t place :
       opponents.Places().subspan(in_file_order.first, in_file_order.Size())) {
    const std::size_t column = ColumnOfPlace(split_.opponent, place);
    const std::size_t strip = column / kLanes;
    const std::size_t in_batch = mine.Local(strip) - batch_.first;
    if (!mine.Owns(strip) || in_batch >= batch_.Size()) continue;
    const LaneSet lanes = CapturingLanes(strip, crossing);
    if ((lanes >> column % kLanes & 1) == 0) continue;

    const auto [far, captured] =
        Land(geometry.GetRules(), opponents.At(place), crossings_[crossing]);
    if (!readers[captured]) {
      readers[captured] =
          sources_.Open(table_.Shape().stones - captured, OpponentsPlane(split_.plane),
                        far.Stones(), threads_[thread].decoder);
    }
    readers[captured](HalfRank(far) * values.size(), values);
    MakeCaptureRow(values, captured, left_behind, row);
    const std::size_t before = std::popcount(lanes & FirstLanes(column % kLanes));
    std::memcpy(rows_ + offsets_[in_batch * crossings_.size() + crossing] + before * row_bytes, row,
                row_bytes);
  }
}

void CaptureFeed::Point(std::size_t strip, StripRows& rows) const {
  const std::size_t in_batch = table_.Mine().Local(strip) - batch_.first;
  rows.Reset(crossings_.size(), 1);
  for (std::size_t crossing = 0; crossing < crossings_.size(); ++crossing) {
    const Cell* first = rows_ + offsets_[in_batch * crossings_.size() + crossing];
    const std::uint64_t row_bytes = RowBytes(split_, crossings_[crossing]);
    rows.Set(crossing, 0, CapturingLanes(strip, crossing), kLanes,
             [&](std::size_t, std::size_t before) { return first + before * row_bytes; });
  }
}

}  // namespace awari
