#include "solver/stages/plane_output.h"

#include <algorithm>
#include <optional>
#include <utility>

namespace awari {
namespace {

// Goes through the plane in batches of parts, of which each rank takes a run. A part's offset
// follows from the sizes of those before it, so it is written during the next batch.
class PlaneOutput {
 public:
  PlaneOutput(const SolvedPlane& plane, TableWriter& writer)
      : plane_(plane),
        work_(plane.Work()),
        team_(work_.store.GetTeam()),
        writer_(writer),
        fetcher_(work_.store),
        threads_(work_.GetWorkers().Threads()),
        slots_(kBatchBytes / kPartValues * threads_.size()) {}

  void Run() {
    const SplitGrid& parts = writer_.Parts();
    std::uint64_t first = parts.First(plane_.GetPlane(), 0);
    for (const std::uint64_t end = first + parts.CountInPlane(); first < end;) {
      const std::uint64_t count =
          std::min<std::uint64_t>(slots_.size() * team_.Size(), end - first);
      const auto first_of = [&](int rank) { return first + count * rank / team_.Size(); };
      const std::uint64_t mine = first_of(team_.Rank());
      const std::size_t my_count = first_of(team_.Rank() + 1) - mine;
      if (!work_.store.AllAtHand()) Fetch(mine, my_count);
      WriteAndEncode(mine, my_count);
      Place(my_count);
      first += count;
      work_.meter.Advance(static_cast<double>(count) / static_cast<double>(parts.CountInPlane()));
    }
    WriteAndEncode(first, 0);
  }

 private:
  struct ThreadMemory {
    std::optional<PartEncoder> encoder;
    std::vector<std::int8_t> values;
  };

  struct Slot {
    EncodedPart part;
    std::optional<std::uint64_t> offset;  // while the part waits to be written
  };

  // Calls visit(row, first column, columns) for the rows that a part lies in.
  template <class Visit>
  void ForRows(const Stretch& part, const Visit& visit) const {
    const std::uint64_t columns = HalfCount(work_.stones - part.split);
    std::uint64_t column = part.first % columns;
    for (std::uint64_t row = part.first / columns, left = part.count; left > 0; ++row, column = 0) {
      const std::uint64_t count = std::min(left, columns - column);
      visit(row, column, count);
      left -= count;
    }
  }

  void Fetch(std::uint64_t first, std::size_t count) {
    for (std::uint64_t number = first; number < first + count; ++number) {
      const Stretch part = writer_.Parts().At(number);
      ForRows(part, [&](std::size_t row, auto, auto) { plane_.Want(fetcher_, part.split, row); });
    }
    fetcher_.Fetch();
  }

  void WriteAndEncode(std::uint64_t first, std::size_t count) {
    work_.GetWorkers().For(slots_.size() + 1, [&](std::size_t index, int thread) {
      if (index == slots_.size()) return writer_.StartSync(written_before_);
      Slot& slot = slots_[index];
      if (slot.offset) writer_.Write(slot.part, *std::exchange(slot.offset, std::nullopt));
      if (index < count) Encode(first + index, threads_[thread], slot.part);
    });
  }

  void Encode(std::uint64_t number, ThreadMemory& mine, EncodedPart& encoded) const {
    const Stretch part = writer_.Parts().At(number);
    mine.values.clear();
    ForRows(part, [&](std::size_t row, std::size_t column, std::size_t count) {
      const std::span cells = plane_.Row(part.split, row).subspan(column, count);
      mine.values.insert(mine.values.end(), cells.begin(), cells.end());
    });
    if (!mine.encoder) mine.encoder.emplace(writer_.NewEncoder(part.plane));
    mine.encoder->Encode(number, mine.values, encoded);
  }

  // Every rank learns the summary of every part of the batch.
  void Place(std::size_t count) {
    std::vector<PartSummary> mine(count);
    for (std::size_t index = 0; index < count; ++index) mine[index] = slots_[index].part.summary;
    Store::Mailroom& mail = work_.store.GetMailroom();
    mail.replies.Assign(std::vector(team_.Size(), mine));
    const Parcels& all = team_.Exchange(mail.replies, mail.replies_in);
    written_before_ = placed_before_;
    for (int rank = 0; rank < team_.Size(); ++rank) {
      for (std::size_t index = 0; const PartSummary& summary : all.Of<PartSummary>(rank)) {
        const std::uint64_t offset = writer_.Place(summary);
        if (rank == team_.Rank()) slots_[index++].offset = offset;
        placed_before_ = offset + summary.bytes;
      }
    }
  }

  const SolvedPlane& plane_;
  const TableWork& work_;
  Team& team_;
  TableWriter& writer_;
  RowFetcher fetcher_;
  std::vector<ThreadMemory> threads_;
  std::vector<Slot> slots_;
  // Offsets in the file, before which every rank's parts are placed, and written.
  std::uint64_t placed_before_ = 0;
  std::uint64_t written_before_ = 0;
};

}  // namespace

void WritePlane(const SolvedPlane& plane, TableWriter& writer) { PlaneOutput(plane, writer).Run(); }

}  // namespace awari
