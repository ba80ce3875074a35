#include "solver/schedule/row_feed.h"

#include <bit>
#include <cstring>

namespace awari {
namespace {

bool IsCopied(const TableShape& shape, Split source) {
  return shape.ranks > 1 || shape.on_scratch[source.mover];
}

std::size_t FirstCrossing(const RowFeed::Job& job) { return job.with_own_row ? 0 : 1; }

// A message from each rank and one to each other; with other ranks, for two batches at once.
std::size_t MessagesABatch(const TableShape& shape) { return 2 * shape.ranks - 1; }
std::size_t BatchesUnderWay(const TableShape& shape) { return shape.ranks > 1 ? 2 : 1; }

// Calls visit(rows, how many lanes come before them) for each run of lanes with consecutive rows.
template <class Visit>
void ForRuns(const std::uint32_t* places, LaneSet lanes, const Visit& visit) {
  for (std::size_t before = 0; lanes != 0;) {
    Range rows{places[std::countr_zero(lanes)], places[std::countr_zero(lanes)]};
    for (; lanes != 0 && places[std::countr_zero(lanes)] == rows.end; lanes &= lanes - 1)
      ++rows.end;
    visit(rows, before);
    before += rows.Size();
  }
}

// The copy has a panel for each strip, with a line for each of the lanes.
void PackLines(Panels from, const std::uint32_t* places, LaneSet lanes, Range strips, Cell* to) {
  std::array<std::size_t, kLanes> rows{};
  std::size_t count = 0;
  for (; lanes != 0; lanes &= lanes - 1) rows[count++] = places[std::countr_zero(lanes)];
  for (std::size_t strip = strips.first; strip < strips.end; ++strip) {
    for (std::size_t at = 0; at < count; ++at) {
      __builtin_prefetch(from.Line(std::min(strip + 2, strips.end - 1), rows[at]));
      __builtin_prefetch(to + (std::min(strip + 1, strips.end - 1) * count + at) * kLanes, 1);
      std::memcpy(to + (strip * count + at) * kLanes, from.Line(strip, rows[at]), kLanes);
    }
  }
}

}  // namespace

std::uint64_t RowFeed::MessageBytesAStrip(const TableShape& shape, const Job& job) {
  const std::size_t lanes = std::min(kLanes, HalfCount(job.split.opponent));
  std::uint64_t bytes = 0;
  for (const Crossing crossing : CrossingsOf(job.split.mover).subspan(FirstCrossing(job))) {
    const Split source = job.split.After(crossing);
    if (IsCopied(shape, source)) bytes += lanes * shape.RowBytes(source);
  }
  return bytes;
}

std::size_t RowFeed::BatchStrips(const TableShape& shape, const Job& job) {
  const std::uint64_t bytes =
      job.other_bytes_a_strip + MessageBytesAStrip(shape, job) * shape.ranks;
  const std::size_t most = std::max<std::size_t>(1, shape.Most(job.strips));
  return bytes == 0 ? most : std::clamp<std::size_t>(shape.grain.BatchBytes() / bytes, 1, most);
}

std::uint64_t RowFeed::Bytes(const TableShape& shape, const Job& job) {
  return BatchesUnderWay(shape) * MessagesABatch(shape) * BatchStrips(shape, job) *
         MessageBytesAStrip(shape, job);
}

RowFeed::RowFeed(TableState& table, const Job& job)
    : table_(table),
      job_(job),
      crossings_(CrossingsOf(job.split.mover)),
      batch_strips_(BatchStrips(table.Shape(), job)),
      message_bytes_(batch_strips_ * MessageBytesAStrip(table.Shape(), job)) {
  for (std::size_t index = 0; index < BatchesUnderWay(table.Shape()); ++index) {
    memory_[index] = table.GetContext().arena.Take(MessagesABatch(table.Shape()) * message_bytes_);
  }
}

void RowFeed::ForBatches(const std::function<void(Range)>& visit) {
  const std::size_t count = PiecesOf(job_.strips.Size(), batch_strips_ * table_.Mine().ranks);
  const std::size_t under_way = BatchesUnderWay(table_.Shape());
  const auto batch = [&](std::size_t number) -> Batch& {
    return batches_[number % batches_.size()];
  };
  List(0, batch(0));
  for (std::size_t number = 0, fetched = 0; number < count; ++number) {
    for (; fetched < std::min(count, number + under_way); ++fetched) {
      List(fetched + 1, batch(fetched + 1));
      Fetch(batch(fetched), batch(fetched + 1));
    }
    batch(number).wait();
    in_hand_ = &batch(number);
    visit(in_hand_->strips);
  }
}

void RowFeed::List(std::size_t number, Batch& batch) {
  const TableShape& shape = table_.Shape();
  const Partition& mine = table_.Mine();
  batch.strips = job_.strips.Piece(number, batch_strips_ * mine.ranks);
  batch.memory = memory_[number % BatchesUnderWay(shape)];
  batch.bytes.assign(mine.ranks, 0);
  batch.copies.clear();
  batch.offsets.clear();
  if (message_bytes_ == 0) return;
  for (std::size_t strip = batch.strips.first; strip < batch.strips.end; ++strip) {
    const std::size_t rank = mine.Owner(strip);
    for (std::size_t crossing = 0; crossing < crossings_.size(); ++crossing) {
      if (rank == mine.rank) batch.offsets.push_back(batch.bytes[rank]);
      const Split source = job_.split.After(crossings_[crossing]);
      if (crossing < FirstCrossing(job_) || !IsCopied(shape, source)) continue;
      const Landings& landings = table_.GetGeometry().LandingsOf(job_.split.opponent, crossing);
      const LaneSet lanes = landings.OfStrip(strip).quiet;
      const Matrix& matrix = table_.Worths(source);
      if (rank != mine.rank || !matrix.InMemory()) {
        ListCopies({&matrix,
                    landings.PlacesAfter(strip),
                    lanes,
                    {0, matrix.Strips()},
                    rank,
                    batch.bytes[rank]},
                   batch.copies);
      }
      batch.bytes[rank] += std::popcount(lanes) * shape.RowBytes(source);
    }
  }
}

// Cuts a copy into tasks: by strips from memory, and by rows from scratch.
void RowFeed::ListCopies(Copy whole, std::vector<Copy>& copies) const {
  if (whole.lanes == 0 || whole.strips.Size() == 0) return;
  if (whole.from->InMemory()) {
    constexpr std::size_t kTaskStrips = kTransferBytes / kBlockBytes;
    for (std::size_t piece = 0; piece < PiecesOf(whole.strips.Size(), kTaskStrips); ++piece) {
      copies.emplace_back(whole).strips = whole.strips.Piece(piece, kTaskStrips);
    }
    return;
  }
  const std::size_t task_lanes =
      std::clamp<std::size_t>(kTransferBytes / whole.from->RowBytes(), 1, kLanes);
  while (whole.lanes != 0) {
    const LaneSet lanes = whole.lanes & FirstLanes(std::countr_zero(whole.lanes) + task_lanes);
    copies.emplace_back(whole).lanes = lanes;
    whole.lanes &= ~lanes;
    whole.offset += std::popcount(lanes) * whole.from->RowBytes();
  }
}

void RowFeed::Fetch(Batch& batch, const Batch& next) {
  const Partition& mine = table_.Mine();
  Messages out(mine.ranks);
  batch.in.resize(mine.ranks);
  Cell* memory = batch.memory;
  for (std::size_t rank = 0; rank < mine.ranks; ++rank) {
    batch.in[rank] = {memory, batch.bytes[mine.rank]};
    if (rank != mine.rank) memory += message_bytes_;
    out[rank] = {memory, batch.bytes[rank]};
    memory += message_bytes_;
  }

  const auto run = [&](const Copy& copy) {
    Cell* to = &out[copy.rank][copy.offset];
    if (copy.from->InMemory())
      return PackLines(copy.from->Memory(), copy.places, copy.lanes, copy.strips, to);
    const ScratchRows& scratch = copy.from->Scratch();
    ForRuns(copy.places, copy.lanes, [&](Range rows, std::size_t before) {
      scratch.Read(scratch.PagesOf(rows), to + before * scratch.RowBytes());
    });
  };
  const auto prefetch = [&](const Copy& copy) {
    if (copy.from->InMemory()) return;
    const ScratchRows& scratch = copy.from->Scratch();
    ForRuns(copy.places, copy.lanes,
            [&](Range rows, std::size_t) { scratch.Prefetch(scratch.PagesOf(rows)); });
  };
  const std::size_t prefetches = table_.PrefetchingPays() ? next.copies.size() : 0;
  table_.GetWorkers().For(std::max(batch.copies.size(), prefetches), [&](std::size_t index, int) {
    if (index < prefetches) prefetch(next.copies[index]);
    if (index < batch.copies.size()) run(batch.copies[index]);
  });
  table_.GetWorkers().NoteBytes(2 * std::reduce(batch.bytes.begin(), batch.bytes.end()));
  batch.wait = table_.GetContext().communicator.Start(out, batch.in);
}

void RowFeed::Point(std::size_t strip, StripRows& rows) const {
  const Partition& mine = table_.Mine();
  const std::size_t in_batch = mine.Local(strip) - mine.Local(in_hand_->strips).first;
  rows.Reset(crossings_.size(), mine.ranks);
  for (std::size_t crossing = FirstCrossing(job_); crossing < crossings_.size(); ++crossing) {
    const Split source = job_.split.After(crossings_[crossing]);
    const Matrix& matrix = table_.Worths(source);
    const Landings& landings = table_.GetGeometry().LandingsOf(job_.split.opponent, crossing);
    const LaneSet lanes = landings.OfStrip(strip).quiet;
    for (std::size_t rank = 0; rank < mine.ranks; ++rank) {
      if (rank == mine.rank && matrix.InMemory()) {
        const Panels panels = matrix.Memory();
        const std::uint32_t* places = landings.PlacesAfter(strip);
        rows.Set(crossing, rank, lanes, panels.step,
                 [&](std::size_t lane, std::size_t) { return panels.Line(0, places[lane]); });
        continue;
      }
      const Cell* copy =
          in_hand_->in[rank].data() + in_hand_->offsets[in_batch * crossings_.size() + crossing];
      const std::size_t row_step =
          matrix.InMemory() ? kLanes
                            : mine.Of(rank).Local(StoredStrips(source.opponent)).Size() * kLanes;
      const std::size_t strip_step = matrix.InMemory() ? std::popcount(lanes) * kLanes : kLanes;
      rows.Set(crossing, rank, lanes, strip_step,
               [&](std::size_t, std::size_t before) { return copy + before * row_step; });
    }
  }
}

}  // namespace awari
