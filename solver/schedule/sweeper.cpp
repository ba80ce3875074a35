#include "solver/schedule/sweeper.h"

#include <cstring>

namespace awari {

RowFeed::Job Sweeper::FullerJob(Split fuller) { return {fuller, StoredStrips(fuller.opponent)}; }

RowFeed::Job Sweeper::EmptierJob(const TableShape& shape, Split fuller) {
  // However short a strip is, it costs a few pages of floors.
  constexpr std::uint64_t kLeastBytesAStrip = 4 * ScratchRows::kPageBytes;
  const std::uint64_t panel = PanelBytes(Padded(HalfCount(fuller.opponent)));
  const std::uint64_t held =
      shape.on_scratch[fuller.mover] ? kLanes * shape.ranks * shape.RowBytes(fuller) : 0;
  return {.split = fuller.After({}),
          .strips = StoredStrips(fuller.mover),
          .other_bytes_a_strip = std::max(kLeastBytesAStrip, 2 * panel + held)};
}

std::uint64_t Sweeper::Bytes(const TableShape& shape, Split fuller) {
  const RowFeed::Job job = EmptierJob(shape, fuller);
  const std::uint64_t batch =
      RowFeed::BatchStrips(shape, job) * job.other_bytes_a_strip + shape.RowBytes(fuller);
  return shape.MatrixBytes(fuller) +
         std::max(RowFeed::Bytes(shape, FullerJob(fuller)),
                  shape.HeldBytes(job.split) + RowFeed::Bytes(shape, job) + batch);
}

Sweeper::Sweeper(TableState& table, ChangeLog& log)
    : table_(table), exchange_(table.GetContext().communicator) {
  for (int thread = 0; thread < table.GetWorkers().Threads(); ++thread) {
    threads_.push_back({BlockSettler(table.GetGeometry(), table.GetContext().kernels, log)});
  }
}

void Sweeper::SweepPair(Split fuller) {
  const Partition& mine = table_.Mine();
  Arena& arena = table_.GetContext().arena;
  std::uint64_t& swept_bytes = table_.GetMeter().Report().swept_bytes;
  const Arena::Scope pair_scope(arena);
  fuller_.split = fuller;
  fuller_.strips = StoredStrips(fuller.opponent);
  // Once a line of the crossing moves is used, the other side's worths take its place.
  fuller_.crossing = fuller_.other_side =
      table_.TakePanels(mine.Local(fuller_.strips).Size(), fuller.Rows());
  {
    const Arena::Scope feed_scope(arena);
    RowFeed feed(table_, FullerJob(fuller));
    feed.ForBatches([&](Range strips) {
      swept_bytes += PlayTiles(table_, feed,
                               {fuller, strips, fuller_.crossing.From(mine.Local(strips).first)});
    });
  }

  const RowFeed::Job job = EmptierJob(table_.Shape(), fuller);
  const std::size_t batch_strips = RowFeed::BatchStrips(table_.Shape(), job);
  emptier_.split = job.split;
  emptier_.rows = {0, job.split.Rows()};
  emptier_.crossing = table_.TakePanels(batch_strips, job.split.Rows());
  emptier_.other_side = table_.TakePanels(batch_strips, Padded(job.split.Rows()));
  const Panels emptier_worths = table_.Hold(job.split, emptier_.rows, TableState::Contents::kLoad);
  RowFeed feed(table_, job);
  feed.ForBatches([&](Range strips) {
    emptier_.strips = strips;
    emptier_.worths = emptier_worths.From(mine.Local(strips).first);
    swept_bytes += PlayTiles(table_, feed, {job.split, strips, emptier_.crossing});
    table_.FloorsOf(job.split)->Open(mine.Local(strips), BlocksOf(emptier_.rows),
                                     table_.GetWorkers(), emptier_.floors);
    SettleRows(RowsOf(strips).Within({0, StoredCount(fuller.mover)}), emptier_worths);
  });

  // No stored board has a full half as its opponent, so these rows have no counterpart.
  const Range full{StoredCount(fuller.mover), fuller.Rows()};
  const std::size_t batch_blocks = batch_strips * mine.ranks;
  for (std::size_t piece = 0; piece < PiecesOf(BlocksOf(full).Size(), batch_blocks); ++piece) {
    SettleRows(RowsOf(BlocksOf(full).Piece(piece, batch_blocks)).Within(full), emptier_worths);
  }
  table_.Save(job.split, emptier_.rows, emptier_worths);
}

void Sweeper::SettleRows(Range rows, Panels emptier_worths) {
  const Split fuller = fuller_.split;
  const Arena::Scope scope(table_.GetContext().arena);
  fuller_.rows = RowsOf(BlocksOf(rows)).Within({0, fuller.Rows()});
  const bool one_matrix = fuller == emptier_.split;
  fuller_.worths = one_matrix ? emptier_worths.From(0, fuller_.rows.first)
                              : table_.Hold(fuller, fuller_.rows, TableState::Contents::kLoad);
  table_.FloorsOf(fuller)->Open(table_.Mine().Local(fuller_.strips), BlocksOf(rows),
                                table_.GetWorkers(), fuller_.floors);

  const HalfOrder& order = table_.GetGeometry().Order(fuller.mover);
  for (Range round{rows.first, rows.first}; round.end < rows.end;) {
    round = {round.end, std::min(rows.end, order.EndOfRound(round.end))};
    if (round.first >= StoredCount(fuller.mover)) {
      Settle(fuller_, fuller_.strips, round, emptier_, {});
      continue;
    }
    Settle(fuller_, fuller_.strips, round, emptier_, RowsOf(fuller_.strips));
    Settle(emptier_, BlocksOf(round), emptier_.rows, fuller_, round);
  }
  if (!one_matrix) table_.Save(fuller, fuller_.rows, fuller_.worths);
}

// A block's rows are a strip of the other side, and its strip is some of the other side's lines.
void Sweeper::Settle(const Side& side, Range strips, Range rows, const Side& other, Range handed) {
  constexpr std::size_t kTaskBlocks = 16;
  const Partition& mine = table_.Mine();
  const Range local = mine.Local(strips);
  const Range blocks = BlocksOf(rows);
  const Range other_strips = handed.Size() == 0 ? Range{} : blocks.Within(other.strips);
  const std::size_t first_local = mine.Local(side.strips).first;
  const std::size_t first_other = mine.Local(other.strips).first;
  const auto place_of = [&](std::size_t block, std::size_t line) {
    return other.other_side.Line(mine.Local(block) - first_other, line);
  };
  const auto lines_of = [&](std::size_t strip) {
    return RowsOf({strip, strip + 1}).Within(handed);
  };
  const auto hand_over = [&](std::size_t strip, std::size_t block, const Cell* transposed) {
    const Range lines = lines_of(strip);
    std::memcpy(place_of(block, lines.first), transposed + lines.first % kLanes * kLanes,
                lines.Size() * kLanes);
  };

  exchange_.Begin(strips, other_strips);
  // Either way the tasks are in the order of the emptier side's halves, so that a thread goes on
  // with the same ones, and mostly reads what it has itself written.
  const bool by_strip = &side == &fuller_;
  const std::size_t task_size =
      table_.Shape().grain.TaskSize(local.Size() * blocks.Size(), 1, kTaskBlocks);
  const std::size_t task_blocks = std::min(task_size, blocks.Size());
  const std::size_t task_strips = task_size / task_blocks;
  const std::size_t block_pieces = PiecesOf(blocks.Size(), task_blocks);
  const std::size_t strip_pieces = PiecesOf(local.Size(), task_strips);
  const auto settle = [&](std::size_t task, int thread) {
    const Range some_strips =
        local.Piece(by_strip ? task / block_pieces : task % strip_pieces, task_strips);
    const Range some_blocks =
        blocks.Piece(by_strip ? task % block_pieces : task / strip_pieces, task_blocks);
    struct Partial {
      std::size_t strip, block;
    };
    std::array<Partial, kTaskBlocks> partial;
    std::size_t partials = 0;
    Cell* spare = threads_[thread].blocks.Fit(kTaskBlocks * kBlockBytes);
    for (std::size_t index = 0; index < some_strips.Size() * some_blocks.Size(); ++index) {
      const std::size_t local_strip = some_strips.first + index / some_blocks.Size();
      const std::size_t strip = mine.Global(local_strip);
      const std::size_t block = some_blocks.first + index % some_blocks.Size();
      const std::size_t panel = local_strip - first_local;
      const auto transposed = [&]() -> Cell* {
        if (block >= other_strips.end) return nullptr;
        if (!mine.Owns(block)) return exchange_.Outgoing(strip, block);
        if (lines_of(strip).Size() == kLanes) return place_of(block, strip * kLanes);
        partial[partials] = {strip, block};
        return spare + partials++ * kBlockBytes;
      };
      threads_[thread].settler.Add(
          side.split, strip, block, rows,
          {.worths = side.worths.Line(panel, block * kLanes - side.rows.first),
           .floors = side.floors.Of(local_strip, block),
           .crossing = side.crossing.Line(panel, block * kLanes),
           .other_side = side.other_side.Line(panel),
           .transposed = transposed()});
    }
    threads_[thread].settler.Run(side.split);
    for (std::size_t at = 0; at < partials; ++at)
      hand_over(partial[at].strip, partial[at].block, spare + at * kBlockBytes);
  };
  table_.GetWorkers().For(strip_pieces * block_pieces, settle);

  // The worths are read and written, the crossing and own-row moves read, and the result handed on.
  constexpr std::uint64_t kLinesALine = 5;
  const std::uint64_t bytes = kLinesALine * local.Size() * rows.Size() * kLanes;
  table_.GetWorkers().NoteBytes(bytes);
  table_.GetMeter().Report().swept_bytes += bytes;
  exchange_.Deliver(table_.GetWorkers(), hand_over);
}

}  // namespace awari
