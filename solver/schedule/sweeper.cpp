#include "solver/schedule/sweeper.h"

#include <utility>

namespace awari {
namespace {

// Cuts some blocks of some strips into tasks of a few neighbouring blocks each.
class BlockTasks {
 public:
  BlockTasks(Range strips, Range blocks, const Grain& grain, bool strip_by_strip)
      : strips_(strips), blocks_(blocks), strip_by_strip_(strip_by_strip) {
    const std::size_t size =
        grain.TaskSize(strips.Size() * blocks.Size(), 1, Handover::kMostSpares);
    task_blocks_ = std::min(size, blocks.Size());
    task_strips_ = size / task_blocks_;
  }

  std::size_t Count() const { return StripPieces() * BlockPieces(); }
  // Its strips and its blocks.
  std::pair<Range, Range> At(std::size_t task) const {
    return {
        strips_.Piece(strip_by_strip_ ? task / BlockPieces() : task % StripPieces(), task_strips_),
        blocks_.Piece(strip_by_strip_ ? task % BlockPieces() : task / StripPieces(), task_blocks_)};
  }

 private:
  std::size_t StripPieces() const { return PiecesOf(strips_.Size(), task_strips_); }
  std::size_t BlockPieces() const { return PiecesOf(blocks_.Size(), task_blocks_); }

  Range strips_, blocks_;
  bool strip_by_strip_;
  std::size_t task_strips_, task_blocks_;
};

}  // namespace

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
    : table_(table), handover_(table.GetContext().communicator) {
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
    OpenFloors(emptier_);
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

void Sweeper::OpenFloors(Side& side) {
  const Floors& floors = *table_.FloorsOf(side.split);
  const Range strips = table_.Mine().Local(side.strips);
  floors.Open(strips, BlocksOf(side.rows), table_.GetWorkers(), side.floors);
  if (!floors.InMemory() && table_.PrefetchingPays())
    floors.PrefetchAfter(strips, BlocksOf(side.rows));
}

void Sweeper::SettleRows(Range rows, Panels emptier_worths) {
  const Split fuller = fuller_.split;
  const Arena::Scope scope(table_.GetContext().arena);
  fuller_.rows = RowsOf(BlocksOf(rows)).Within({0, fuller.Rows()});
  const bool one_matrix = fuller == emptier_.split;
  fuller_.worths = one_matrix ? emptier_worths.From(0, fuller_.rows.first)
                              : table_.Hold(fuller, fuller_.rows, TableState::Contents::kLoad);
  OpenFloors(fuller_);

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

void Sweeper::Settle(const Side& side, Range strips, Range rows, const Side& other, Range handed) {
  const Partition& mine = table_.Mine();
  const Range local = mine.Local(strips);
  const std::size_t first_local = mine.Local(side.strips).first;
  // On both sides the tasks are in the order of the emptier halves, so that a thread goes on with
  // the same ones, and mostly reads what it has itself written.
  const BlockTasks tasks(local, BlocksOf(rows), table_.Shape().grain, side.strips_are_emptier);

  handover_.Begin(strips, BlocksOf(rows), other.other_side, other.strips, handed);
  table_.GetWorkers().For(tasks.Count(), [&](std::size_t task, int thread) {
    auto& [settler, spares] = threads_[thread];
    const auto [some_strips, some_blocks] = tasks.At(task);
    for (std::size_t strip = some_strips.first; strip < some_strips.end; ++strip) {
      const std::size_t panel = strip - first_local;
      for (std::size_t block = some_blocks.first; block < some_blocks.end; ++block) {
        settler.Add(side.split, mine.Global(strip), block, rows,
                    {.worths = side.worths.Line(panel, block * kLanes - side.rows.first),
                     .floors = side.floors.Of(strip, block),
                     .crossing = side.crossing.Line(panel, block * kLanes),
                     .other_side = side.other_side.Line(panel),
                     .transposed = handover_.PlaceFor(mine.Global(strip), block, spares)});
      }
    }
    settler.Run(side.split);
    handover_.Flush(spares);
  });

  // The worths are read and written, the crossing and own-row moves read, and the result handed on.
  constexpr std::uint64_t kLinesALine = 5;
  const std::uint64_t bytes = kLinesALine * local.Size() * rows.Size() * kLanes;
  table_.GetWorkers().NoteBytes(bytes);
  table_.GetMeter().Report().swept_bytes += bytes;
  handover_.Finish(table_.GetWorkers());
}

}  // namespace awari
