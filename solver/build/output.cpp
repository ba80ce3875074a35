#include "solver/build/output.h"

#include <algorithm>

namespace awari {

TableOutput::TableOutput(TableWriter& writer, const Context& context, bool on_a_local_disk)
    : writer_(writer),
      context_(context),
      makes_pages_(on_a_local_disk && context.communicator.Size() == 1),
      threads_(context.workers.Threads()),
      encoded_(context.grain.BatchParts()),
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

// Most file systems admit one write to a file at a time, so that is one task, beside the encoding.
void TableOutput::WriteAndEncode(const SolvedSplit& split, Range parts) {
  if (makes_pages_ && parts.Size() > 0) {
    writer_.Expect(writer_.Parts().At(parts.end - 1).End() - writer_.Parts().At(parts.first).first);
  }
  const std::size_t tasks = parts.Size() + 2;
  // Writing and starting the disk are long, so they come early in the runs of the first two
  // threads. Ranks write at different points of that run, so as not to wait for each other.
  const std::size_t run = std::max<std::size_t>(1, tasks / context_.grain.threads);
  const Partition mine = context_.communicator.GetPartition();
  const std::size_t write_task = run * mine.rank / mine.ranks;
  const std::size_t sync_step = std::min(run, tasks - 1);
  context_.workers.For(tasks, [&](std::size_t task, int thread) {
    const std::size_t step = (task + tasks - write_task) % tasks;
    if (step == 0) {
      for (std::size_t index = 0; index < offsets_.size(); ++index)
        writer_.Write(placed_[index], offsets_[index]);
    } else if (step == sync_step) {
      writer_.StartSync(written_before_);
    } else {
      const std::size_t index = step - (step < sync_step ? 1 : 2);
      Encode(split, parts.first + index, thread, encoded_[index]);
    }
  });
  context_.workers.NoteBytes(2 * parts.Size() * kPartValues);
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
  if (makes_pages_) writer_.MakePagesFor(encoded, std::as_writable_bytes(std::span(mine.values)));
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
