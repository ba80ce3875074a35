#include "solver/store/column_share.h"

#include <algorithm>
#include <cstring>

namespace awari {
namespace {

// Every `step`th line of a row is one rank's. Copies those out of the row, or back into it.
void CopyLines(bool out, Cell* row, std::size_t step, Cell* packed, std::size_t bytes) {
  constexpr std::size_t kAhead = 2048;
  for (std::size_t at = 0; at < bytes; at += kLanes) {
    __builtin_prefetch(row + at * step + kAhead);
    __builtin_prefetch(packed + at + kAhead);
    std::memcpy(out ? packed + at : row + at * step, out ? row + at * step : packed + at, kLanes);
  }
}

}  // namespace

ColumnShare::ColumnShare(Store& store, Matrix& matrix)
    : store_(store), matrix_(matrix), columns_(matrix.Memory()) {
  const Share& share = matrix.GetShare();
  if (share.ranks == 1) return;
  columns_ = {store.TakeMemory(Bytes(matrix.GetShape(), share)),
              StrideOf(share.Count(matrix.GetShape().columns))};
}

// Between two ranks pass the cells where the rows of one meet the columns of the other.
void ColumnShare::Move(bool collect, Matrix& matrix) {
  const Share me = matrix.GetShare();
  if (me.ranks == 1) return;
  const Shape shape = matrix.GetShape();
  std::vector<std::size_t> widths(me.ranks);
  for (std::size_t rank = 0; rank < me.ranks; ++rank) widths[rank] = WidthOf(rank);
  // Whole deals of strips, so that every rank has as much to do in each round.
  const std::size_t round_rows =
      kLanes * me.ranks * std::max<std::size_t>(1, kBatchBytes / kLanes / shape.Stride());
  Store::Mailroom& mail = store_.GetMailroom();

  for (std::size_t first = 0; first < shape.rows; first += round_rows) {
    const std::size_t rows = std::min(round_rows, shape.rows - first);
    // Calls visit(row, its place in a parcel) for the rows of this round that a rank owns.
    const auto for_rows = [&](Share owner, const auto& visit) {
      constexpr std::size_t kTaskBytes = 128 << 10;
      store_.GetWorkers().ForRanges(owner.Count(rows), kTaskBytes / shape.Stride(),
                                    [&](std::size_t at, std::size_t end, int) {
                                      for (; at < end; ++at) visit(first + owner.Global(at), at);
                                    });
    };
    const auto move_my_rows = [&](const RankBuffers& parcels) {
      for_rows(me, [&](std::size_t row, std::size_t at) {
        for (std::size_t rank = 0; rank < me.ranks; ++rank) {
          CopyLines(collect, matrix.Memory()[me.Local(row)] + rank * kLanes, me.ranks,
                    rank == me.rank ? columns_[row] : parcels.Of(rank).data() + at * widths[rank],
                    widths[rank]);
        }
      });
    };
    const auto move_their_rows = [&](const RankBuffers& parcels) {
      const std::size_t width = widths[me.rank];
      for (Share peer{0, me.ranks}; peer.rank < me.ranks; ++peer.rank) {
        if (peer.rank == me.rank) continue;
        for_rows(peer, [&](std::size_t row, std::size_t at) {
          CopyLines(!collect, columns_[row], 1, parcels.Of(peer.rank).data() + at * width, width);
        });
      }
    };

    std::vector<std::uint64_t> bytes(me.ranks);
    for (Share peer{0, me.ranks}; peer.rank < me.ranks; ++peer.rank) {
      if (peer.rank == me.rank) continue;
      bytes[peer.rank] =
          collect ? me.Count(rows) * widths[peer.rank] : peer.Count(rows) * widths[me.rank];
    }
    mail.replies.Resize(bytes);
    collect ? move_my_rows(mail.replies) : move_their_rows(mail.replies);
    const RankBuffers& received = store_.GetCommunicator().Exchange(mail.replies, mail.replies_in);
    collect ? move_their_rows(received) : move_my_rows(received);
  }
}

}  // namespace awari
