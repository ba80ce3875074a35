#include "solver/build/output.h"

#include <algorithm>
#include <atomic>

namespace awari {

TableOutput::TableOutput(TableWriter& writer, const Context& context)
    : writer_(writer),
      context_(context),
      threads_(context.workers.Threads()),
      encoded_(PiecesOf(context.grain.BatchBytes(), kPartValues)),
      placed_(encoded_.size()) {}

void TableOutput::Add(SolvedSplit& split) {
  const SplitGrid& grid = writer_.Parts();
  const auto [plane, mover, opponent] = split.GetSplit();
  const Range all{grid.First(plane, mover), grid.First(plane, mover + 1)};
  const Partition mine = context_.communicator.GetPartition();
  const std::size_t batches = PiecesOf(all.Size(), encoded_.size() * mine.ranks);
  const auto parts_of = [&](std::size_t batch, std::size_t rank) {
    const auto first = [&](std::size_t run) {
      return all.first + all.Size() * run / (batches * mine.ranks);
    };
    return Range{first(batch * mine.ranks + rank), first(batch * mine.ranks + rank + 1)};
  };
  for (std::size_t batch = 0; batch < batches; ++batch) {
    split.Gather([&](std::size_t rank) {
      const Range parts = parts_of(batch, rank);
      return parts.Size() == 0 ? Range{}
                               : Range{grid.At(parts.first).first, grid.At(parts.end - 1).End()};
    });
    WriteAndEncode(split, parts_of(batch, mine.rank));
    Place(parts_of(batch, mine.rank).Size());
    split.Table().GetMeter().Advance(split.Table().ShareOf(split.GetSplit()) /
                                     static_cast<double>(batches));
  }
  if (opponent == 0) WriteAndEncode(split, {});
}

// Most file systems let one write into a file at a time, and the others spin. So while there is
// encoding to do, a thread writes only if no other is; what is left at the end, all write at once.
void TableOutput::WriteAndEncode(const SolvedSplit& split, Range parts) {
  std::size_t written = 0;  // guarded by `writing`
  std::atomic_flag writing;
  std::atomic<std::size_t> begun = 0;
  const auto write = [&](std::size_t index) { writer_.Write(placed_[index], offsets_[index]); };
  const Workers& workers = context_.workers;
  workers.For(1 + parts.Size(), [&](std::size_t task, int thread) {
    if (task == 0) return writer_.StartSync(written_before_);
    const std::size_t due = std::min(++begun, offsets_.size());
    if (!writing.test_and_set()) {
      for (; written < due; ++written) write(written);
      writing.clear();
    }
    Encode(split, parts.first + task - 1, thread, encoded_[task - 1]);
  });
  workers.NoteBytes(2 * parts.Size() * kPartValues);
  workers.For(offsets_.size() - written, [&](std::size_t index, int) { write(written + index); });
  offsets_.clear();
}

void TableOutput::Encode(const SolvedSplit& split, std::uint64_t number, int thread,
                         EncodedPart& encoded) {
  const Stretch part = writer_.Parts().At(number);
  ThreadMemory& mine = threads_[thread];
  mine.values.resize(part.count);
  split.Read(part.first, mine.values, thread);
  if (!mine.encoder || mine.plane != part.plane)
    mine.encoder.emplace(writer_.NewEncoder(part.plane));
  mine.plane = part.plane;
  mine.encoder->Encode(number, mine.values, encoded);
}

// Every rank learns the summary of every part of the batch.
void TableOutput::Place(std::size_t count) {
  Communicator& communicator = context_.communicator;
  std::vector<PartSummary> mine(count);
  for (std::size_t index = 0; index < count; ++index) mine[index] = encoded_[index].summary;
  const std::span bytes(reinterpret_cast<Cell*>(mine.data()), count * sizeof(PartSummary));
  communicator.Exchange(Messages(communicator.Size(), bytes), summaries_);
  written_before_ = placed_before_;
  placed_.swap(encoded_);
  for (int rank = 0; rank < communicator.Size(); ++rank) {
    for (const PartSummary& summary : summaries_.Of<PartSummary>(rank)) {
      const std::uint64_t offset = writer_.Place(summary);
      if (rank == communicator.Rank()) offsets_.push_back(offset);
      placed_before_ = offset + summary.bytes;
    }
  }
}

}  // namespace awari
