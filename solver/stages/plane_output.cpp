#include "solver/stages/plane_output.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "db/digest.h"

namespace awari {
namespace {

constexpr std::size_t kChunkValues = 16 * kBlockValues;

// Consecutive blocks of one split, compressed by one thread.
struct Chunk {
  int split;
  std::uint64_t first;
  std::size_t values;
  int rank;  // that compresses it
  EncodedBlocks blocks;
};

// How blocks travel to the leading rank: this, the entries, then the frames.
struct PackedBlocks {
  Histogram histogram;
  std::uint64_t entries;
  std::uint64_t frame_bytes;
};

std::uint64_t PackedBytes(const EncodedBlocks& blocks) {
  return sizeof(PackedBlocks) + std::span(blocks.entries).size_bytes() + blocks.frames.size();
}

void Pack(const EncodedBlocks& blocks, Cell*& bytes) {
  const auto put = [&](auto items) {
    std::memcpy(bytes, items.data(), items.size_bytes());
    bytes += items.size_bytes();
  };
  const PackedBlocks head{blocks.histogram, blocks.entries.size(), blocks.frames.size()};
  put(std::span(&head, 1));
  put(std::span(blocks.entries));
  put(std::span(blocks.frames));
}

void Unpack(const Cell*& bytes, EncodedBlocks& blocks) {
  const auto take = [&](auto items) {
    std::memcpy(items.data(), bytes, items.size_bytes());
    bytes += items.size_bytes();
  };
  PackedBlocks head;
  take(std::span(&head, 1));
  blocks.histogram = head.histogram;
  blocks.entries.resize(head.entries);
  blocks.frames.resize(head.frame_bytes);
  take(std::span(blocks.entries));
  take(std::span(blocks.frames));
}

// Goes through the plane in batches. The digest and the writing are serial by nature, so each is
// one task among the chunks of a batch: the digest keeps pace with them, the writing a batch
// behind.
class PlaneOutput {
 public:
  PlaneOutput(const SolvedPlane& plane, TableWriter* writer)
      : plane_(plane),
        work_(plane.Work()),
        team_(work_.store.GetTeam()),
        writer_(writer),
        fetcher_(work_.store),
        digested_(work_.stones),
        threads_(work_.GetWorkers().Threads()) {}

  void Run() {
    while (split_ <= work_.stones || !written_.empty()) {
      const std::uint64_t values = PlanBatch();
      if (!work_.store.AllAtHand()) FetchBatch(values);
      work_.GetWorkers().For(2 + chunks_.size(), [&](std::size_t task, int thread) {
        if (task >= 2) return Compress(chunks_[task - 2], threads_[thread]);
        if (writer_ == nullptr) return;
        if (task == 1) {
          for (const Chunk& chunk : written_) writer_->Append(plane_.GetPlane(), chunk.blocks);
          return;
        }
        digest_ahead_ = Walk(digested_, values, [&](int split, std::size_t rank) {
          digester_.Add(plane_.Row(split, rank));
        });
      });
      if (team_.Size() > 1) SendToLeader();
      written_.swap(chunks_);
      work_.meter.Advance(static_cast<double>(values) /
                          static_cast<double>(BoardCount(work_.stones)));
    }
    if (writer_ != nullptr) writer_->SetDigest(plane_.GetPlane(), digester_.Finish());
  }

 private:
  struct ThreadMemory {
    BlockEncoder encoder;
    std::vector<std::int8_t> values;
  };

  // Returns how many values the batch has.
  std::uint64_t PlanBatch() {
    const std::size_t most = kBatchBytes / kChunkValues * threads_.size() * team_.Size();
    std::uint64_t values = 0;
    std::size_t count = 0;
    for (; count < most && split_ <= work_.stones; ++count) {
      if (count == chunks_.size()) chunks_.emplace_back();
      Chunk& chunk = chunks_[count];
      const std::uint64_t left = SplitSize(work_.stones, split_) - next_value_;
      chunk.split = split_;
      chunk.first = next_value_;
      chunk.values = std::min<std::uint64_t>(kChunkValues, left);
      // The digest and the writing take the leader three fifths as long as all the compressing.
      const bool leader_helps = team_.Size() == 1 || (team_.Size() == 2 && count % 5 == 0);
      chunk.rank = leader_helps ? 0 : 1 + static_cast<int>(count % (team_.Size() - 1));
      values += chunk.values;
      next_value_ = left > kChunkValues ? next_value_ + kChunkValues : 0;
      if (next_value_ == 0) ++split_;
    }
    chunks_.resize(count);
    return values;
  }

  // Visits the next rows in the public order, until the digest has caught up with the chunks.
  // Returns by how many values it is then ahead.
  template <class Visit>
  std::uint64_t Walk(RowCursor& cursor, std::uint64_t values, const Visit& visit) const {
    std::uint64_t walked = digest_ahead_;
    for (; walked < values; cursor.Next()) {
      visit(cursor.Split(), cursor.Rank());
      walked += HalfCount(work_.stones - cursor.Split());
    }
    return walked - values;
  }

  void FetchBatch(std::uint64_t values) {
    const auto want = [&](int split, std::size_t rank) { plane_.Want(fetcher_, split, rank); };
    if (RowCursor ahead = digested_; writer_ != nullptr) Walk(ahead, values, want);
    for (const Chunk& chunk : chunks_) {
      if (chunk.rank != team_.Rank()) continue;
      const std::uint64_t columns = HalfCount(work_.stones - chunk.split);
      for (std::size_t rank = chunk.first / columns; rank * columns < chunk.first + chunk.values;
           ++rank) {
        want(chunk.split, rank);
      }
    }
    fetcher_.Fetch();
  }

  void Compress(Chunk& chunk, ThreadMemory& mine) const {
    if (chunk.rank != team_.Rank()) return;
    const std::uint64_t columns = HalfCount(work_.stones - chunk.split);
    mine.values.clear();
    std::size_t skipped = chunk.first % columns;
    for (std::size_t rank = chunk.first / columns; mine.values.size() < chunk.values; ++rank) {
      const auto row = plane_.Row(chunk.split, rank).subspan(std::exchange(skipped, 0));
      const auto part = row.first(std::min(row.size(), chunk.values - mine.values.size()));
      mine.values.insert(mine.values.end(), part.begin(), part.end());
    }
    mine.encoder.Encode(mine.values, chunk.blocks);
  }

  void SendToLeader() {
    const auto travels = [&](const Chunk& chunk) {
      return chunk.rank == team_.Rank() && !team_.Leads();
    };
    std::vector<std::uint64_t> sizes(team_.Size());
    for (const Chunk& chunk : chunks_) sizes[0] += travels(chunk) ? PackedBytes(chunk.blocks) : 0;
    Store::Mailroom& mail = work_.store.GetMailroom();
    mail.replies.Resize(sizes);
    Cell* out = mail.replies.Of(0).data();
    for (const Chunk& chunk : chunks_) {
      if (travels(chunk)) Pack(chunk.blocks, out);
    }
    const Parcels& in = team_.Exchange(mail.replies, mail.replies_in);
    for (int rank = 1; team_.Leads() && rank < team_.Size(); ++rank) {
      const Cell* bytes = in.Of(rank).data();
      for (Chunk& chunk : chunks_) {
        if (chunk.rank == rank) Unpack(bytes, chunk.blocks);
      }
    }
  }

  const SolvedPlane& plane_;
  const TableWork& work_;
  Team& team_;
  TableWriter* writer_;
  RowFetcher fetcher_;

  int split_ = 0;  // where the next chunk starts
  std::uint64_t next_value_ = 0;
  std::vector<Chunk> chunks_;
  std::vector<Chunk> written_;  // the batch before

  Digester digester_;
  RowCursor digested_;
  std::uint64_t digest_ahead_ = 0;
  std::vector<ThreadMemory> threads_;
};

}  // namespace

void WritePlane(const SolvedPlane& plane, TableWriter* writer) { PlaneOutput(plane, writer).Run(); }

}  // namespace awari
