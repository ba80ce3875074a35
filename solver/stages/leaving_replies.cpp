#include "solver/stages/leaving_replies.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstring>

namespace awari {
namespace {

class ReplyFinder {
 public:
  ReplyFinder(const TableWork& work, Plane plane, int split, std::span<StripMoves> by_thread,
              const ColumnShare& best)
      : work_(work),
        plane_(plane),
        split_(split),
        by_thread_(by_thread),
        best_(best),
        me_(work.store.GetShare()),
        mail_(work.store.GetMailroom()),
        job_(StripMoves::Job(work, plane, split, false, by_thread)) {}

  std::uint64_t Run() {
    ForEachRound(work_.store, job_, [&](std::span<const Strip> round) {
      PlayRound(round);
      if (me_.ranks > 1) KeepTheBest(round);
    });
    return bytes_moved_;
  }

 private:
  // Nothing here depends on anything else, so it is shared out in long runs of tiles.
  static constexpr std::size_t kRunColumns = 8 * kTileColumns;

  // The rows that this rank sends for one strip. Both ends know which, so a parcel is bare rows.
  struct Hand {
    std::uint64_t lanes;
    std::size_t first_in_parcel;
  };

  // The lanes for which a rank has an exit or a move.
  std::uint64_t LanesOf(const Strip& strip, Share rank) const {
    return rank.Owns(strip.first) ? ~std::uint64_t{0} >> (kLanes - strip.rows)
                                  : LanesServedBy(job_, strip, rank);
  }

  // Calls visit(strip, first column, end column, thread).
  template <class Visit>
  void ForRuns(std::size_t strips, std::size_t width, const Visit& visit) const {
    const std::size_t runs = PiecesOf(width, kRunColumns);
    work_.GetWorkers().For(strips * runs, [&](std::size_t task, int thread) {
      const std::size_t first = task % runs * kRunColumns;
      visit(task / runs, first, std::min(width, first + kRunColumns), thread);
    });
  }

  void PlayRound(std::span<const Strip> round) {
    std::vector<Hand> hands;
    std::size_t rows = 0;
    for (const Strip& strip : round) {
      hands.push_back({LanesOf(strip, me_), rows});
      rows += std::popcount(hands.back().lanes);
    }
    std::vector<std::uint64_t> bytes(me_.ranks);
    for (std::size_t rank = 0; rank < me_.ranks; ++rank) {
      bytes[rank] = rank == me_.rank ? 0 : rows * best_.WidthOf(rank);
    }
    mail_.replies.Resize(bytes);

    const std::size_t all = Padded(HalfCount(work_.stones - split_));
    ForRuns(round.size(), all, [&](std::size_t at, std::size_t first, std::size_t end, int thread) {
      const Strip& strip = round[at];
      StripMoves& terms = by_thread_[thread];
      terms.Prepare(work_, plane_, split_, {&strip}, false);
      if (first == 0) bytes_moved_ += terms.BytesRead() + strip.rows * all;
      alignas(kLanes) Cell cells[kLanes][kTileColumns + kLanes];
      for (std::size_t column = first; column < end; column += kTileColumns) {
        const std::size_t width = std::min(kTileColumns, end - column);
        const Rows tile = me_.ranks == 1 ? best_.Mine().From(strip.first, column)
                                         : Rows{cells[0], sizeof cells[0]};
        if (!me_.Owns(strip.first)) std::fill(tile[0], tile[strip.rows], kNoMove);
        terms.BestLeaving(column, width, tile);
        if (me_.ranks > 1) Deal(strip, hands[at], tile, column, width);
      }
    });
  }

  // This rank's own columns take every row, so that all are set before others raise them.
  void Deal(const Strip& strip, Hand hand, Rows tile, std::size_t column, std::size_t width) const {
    const std::size_t step = kLanes * me_.ranks;
    for (std::size_t first = 0; first < std::min(width, step); first += kLanes) {
      const std::size_t rank = me_.Owner(column + first);
      const bool mine = rank == me_.rank;
      const Rows whole =
          mine ? best_.Mine() : Rows{mail_.replies.Of(rank).data(), best_.WidthOf(rank)};
      Rows to = whole.From(mine ? strip.first : hand.first_in_parcel, me_.Local(column + first));
      for (std::size_t lane = 0; lane < strip.rows; ++lane) {
        if (!mine && (hand.lanes >> lane & 1) == 0) continue;
        for (std::size_t from = first, at = 0; from < width; from += step, at += kLanes) {
          __builtin_prefetch(to[2] + at, 1);
          std::memcpy(to[0] + at, tile[lane] + from, kLanes);
        }
        to = to.From(1, 0);
      }
    }
  }

  void KeepTheBest(std::span<const Strip> round) {
    const RankBuffers& dealt =
        work_.store.GetCommunicator().Exchange(mail_.replies, mail_.replies_in);
    const std::size_t width = best_.WidthOf(me_.rank);
    std::vector<std::vector<Source>> sources(round.size());
    for (Share peer{0, me_.ranks}; peer.rank < me_.ranks; ++peer.rank) {
      if (dealt.Of(peer.rank).empty()) continue;
      const Cell* row = dealt.Of(peer.rank).data();
      for (std::size_t at = 0; at < round.size(); ++at) {
        row = TakeRows(row, width, LanesOf(round[at], peer), sources[at]);
      }
    }
    ForRuns(round.size(), width, [&](std::size_t at, std::size_t first, std::size_t end, int) {
      work_.kernels.max_rows(sources[at], first, end - first,
                             best_.Mine().From(round[at].first, first));
    });
  }

  const TableWork& work_;
  Plane plane_;
  int split_;
  std::span<StripMoves> by_thread_;
  const ColumnShare& best_;
  Share me_;
  Store::Mailroom& mail_;
  StripJob job_;
  std::atomic<std::uint64_t> bytes_moved_ = 0;
};

}  // namespace

std::uint64_t FindLeavingReplies(const TableWork& work, Plane plane, int split,
                                 std::span<StripMoves> by_thread, const ColumnShare& best) {
  return ReplyFinder(work, plane, split, by_thread, best).Run();
}

}  // namespace awari
