#include "solver/build/output.h"

#include <algorithm>
#include <atomic>
#include <optional>

namespace awari {
namespace {

// Goes through the plane in batches of parts, of which each rank takes a run. A part's offset
// follows from the sizes of those before it, so it is written during the next batch.
class PlaneOutput {
 public:
  PlaneOutput(const SolvedPlane& plane, TableWriter& writer)
      : plane_(plane),
        work_(plane.Work()),
        communicator_(work_.store.GetCommunicator()),
        writer_(writer),
        fetcher_(work_.store),
        threads_(work_.GetWorkers().Threads()),
        encoded_(kBatchBytes / kPartValues * threads_.size()),
        placed_(encoded_.size()) {}

  void Run() {
    const SplitGrid& parts = writer_.Parts();
    std::uint64_t first = parts.First(plane_.GetPlane(), 0);
    for (const std::uint64_t end = first + parts.CountInPlane(); first < end;) {
      const std::uint64_t count =
          std::min<std::uint64_t>(encoded_.size() * communicator_.Size(), end - first);
      const auto first_of = [&](int rank) { return first + count * rank / communicator_.Size(); };
      const std::uint64_t mine = first_of(communicator_.Rank());
      const std::size_t my_count = first_of(communicator_.Rank() + 1) - mine;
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

  // Most file systems let one write into a file at a time, and the others spin. So while there is
  // encoding to do, a thread writes only if no other is; what is left at the end, all write at
  // once.
  void WriteAndEncode(std::uint64_t first, std::size_t count) {
    std::atomic<std::size_t> next = 0;
    std::atomic_flag writing;
    const auto write_before = [&](std::size_t end) {
      for (std::size_t index = 0; next < end && (index = next++) < offsets_.size();) {
        writer_.Write(placed_[index], offsets_[index]);
      }
    };
    work_.GetWorkers().For(1 + count + threads_.size(), [&](std::size_t task, int thread) {
      if (task == 0) return writer_.StartSync(written_before_);
      if (task > count) return write_before(offsets_.size());
      if (!writing.test_and_set()) {
        write_before(task + 1);
        writing.clear();
      }
      Encode(first + task - 1, threads_[thread], encoded_[task - 1]);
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
    for (std::size_t index = 0; index < count; ++index) mine[index] = encoded_[index].summary;
    Store::Mailroom& mail = work_.store.GetMailroom();
    mail.replies.Assign(std::vector(communicator_.Size(), mine));
    const RankBuffers& all = communicator_.Exchange(mail.replies, mail.replies_in);
    written_before_ = placed_before_;
    placed_.swap(encoded_);
    offsets_.clear();
    for (int rank = 0; rank < communicator_.Size(); ++rank) {
      for (const PartSummary& summary : all.Of<PartSummary>(rank)) {
        const std::uint64_t offset = writer_.Place(summary);
        if (rank == communicator_.Rank()) offsets_.push_back(offset);
        placed_before_ = offset + summary.bytes;
      }
    }
  }

  const SolvedPlane& plane_;
  const TableWork& work_;
  Communicator& communicator_;
  TableWriter& writer_;
  RowFetcher fetcher_;
  std::vector<ThreadMemory> threads_;
  std::vector<EncodedPart> encoded_;
  std::vector<EncodedPart> placed_;  // the batch before, which goes to these offsets:
  std::vector<std::uint64_t> offsets_;
  // Offsets in the file, before which every rank's parts are placed, and written.
  std::uint64_t placed_before_ = 0;
  std::uint64_t written_before_ = 0;
};

}  // namespace

void WritePlane(const SolvedPlane& plane, TableWriter& writer) { PlaneOutput(plane, writer).Run(); }

}  // namespace awari
