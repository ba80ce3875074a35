#include "solver/stages/sweep.h"

#include <algorithm>
#include <utility>

#include "solver/schedule/placement.h"
#include "solver/stages/leaving_replies.h"

namespace awari {
namespace {

constexpr std::size_t kTileStride = kTileColumns + kLanes;
constexpr std::size_t kTileBytes = kLanes * kTileStride;
constexpr Cell kNegate = 0;  // as the minuend of subtract_transposed

}  // namespace

Sweeper::Sweeper(const TableWork& work, ChangeLog& log)
    : work_(work),
      kernels_(work.kernels),
      keeper_(work, log),
      threads_(work.GetWorkers().Threads()),
      strip_moves_(threads_.size()) {
  for (ThreadMemory& mine : threads_) {
    mine.tiles.Fit(3 * kTileBytes);
    mine.lines.Fit(kLanes * Padded(HalfCount(work.stones / 2)));
  }
}

void Sweeper::SweepPair(Plane plane, int fuller) {
  const int emptier = work_.stones - fuller;
  const Pair pair{plane, fuller, emptier,
                  work_.geometry.Plan(emptier, {}).StarvedColumns().empty()};
  Store& store = work_.store;
  const Store::Scope scope(store);

  // The spare matrix starts with the best leaving replies, and each strip replaces its columns by
  // -Move. That cannot go straight to its place, which the fuller side's moves are still reading.
  Matrix& spare = store.AddUnfilled(SplitShape(work_.stones, emptier));
  ColumnShare spare_columns(store, spare);
  std::uint64_t& swept_bytes = work_.meter.Report().swept_bytes;
  swept_bytes +=
      FindLeavingReplies(work_, OpponentsPlane(plane), emptier, strip_moves_, spare_columns);

  Matrix& after_reply = work_.Worths(OpponentsPlane(plane), fuller);
  store.Hold(after_reply, keeper_.Compares() ? Store::Contents::kLoad : Store::Contents::kDiscard);
  columns_done_ = decltype(columns_done_)(work_.geometry.Order(fuller).Strips().size());
  StripJob job = StripMoves::Job(work_, plane, fuller, pair.own_row_is_legal, strip_moves_);
  job.run = [&](std::span<const StripTask> tasks) {
    work_.GetWorkers().For(tasks.size(), [&](std::size_t index, int thread) {
      SolveStrip(pair, tasks[index], spare_columns.StripAt(tasks[index].strip->first), thread);
    });
  };
  RunInRounds(store, job);
  store.Save(after_reply);

  for (ThreadMemory& mine : threads_) swept_bytes += std::exchange(mine.bytes_moved, 0);
  if (fuller == emptier) return;  // the replies alone cover every board of that split
  swept_bytes += 2 * spare.LocalRows() * spare.Stride();
  keeper_.KeepMatrix(plane, emptier, spare_columns);
}

// A strip that has started must finish, for the sake of those that wait for it.
void Sweeper::SolveStrip(const Pair& pair, const StripTask& task, Rows spare, int thread) noexcept {
  const Strip& strip = *task.strip;
  ThreadMemory& mine = threads_[thread];
  const Rows moves{mine.tiles.Data(), kTileStride};
  const Rows trial = moves.From(kLanes, 0);
  const Rows replies = trial.From(kLanes, 0);
  const Rows lines{mine.lines.Data(), kLanes};
  StripMoves& terms = strip_moves_[thread];
  terms.Prepare(work_, pair.plane, pair.fuller, task, pair.own_row_is_legal);
  mine.inner_moves.clear();
  for (const RowMove& move : strip.InnerMoves()) {
    mine.inner_moves.push_back({replies[move.to - strip.first], move.lane});
  }
  const int inner_passes = pair.own_row_is_legal ? strip.longest_inner_chain : 0;

  const std::size_t all_columns = HalfCount(pair.emptier);
  for (std::size_t column = 0; column < all_columns; column += kTileColumns) {
    const std::size_t columns = std::min(kTileColumns, all_columns - column);
    const std::size_t width = Padded(columns);
    terms.BestLeaving(column, width, moves);
    WaitForTile(strip, column);
    terms.RaiseByOuterMoves(column, width, moves);
    Reply(pair, column, moves, spare, lines, replies);
    // Where few halves share a weight, a strip has moves to its own rows. Each pass gets one more
    // link of their chains right.
    for (int pass = 0; pass < inner_passes; ++pass) {
      kernels_.copy(moves, trial, strip.rows, width);
      kernels_.max_rows(mine.inner_moves, 0, width, trial);
      Reply(pair, column, trial, spare, lines, replies);
    }

    keeper_.KeepTile(OpponentsPlane(pair.plane), pair.fuller, strip.first, column, replies,
                     {strip.rows, columns}, thread);
    columns_done_[strip.first / kLanes] = column + columns;
    tile_finished_.Ring();
    kernels_.copy(lines.From(column, 0), spare.From(column, 0), columns, kLanes);
  }
  mine.bytes_moved += terms.BytesRead() + 3 * strip.rows * all_columns;
}

// From Move over the tile that starts at `column`, makes -Move in `lines` and -Reply in `replies`.
void Sweeper::Reply(const Pair& pair, std::size_t column, Rows moves, Rows leaving_replies,
                    Rows lines, Rows replies) const {
  const std::span strips =
      std::span(work_.geometry.Order(pair.emptier).Strips()).subspan(column / kLanes);
  for (const Strip& strip : strips.first(std::min(strips.size(), kTileColumns / kLanes))) {
    for (std::size_t row = strip.first; row < strip.first + strip.rows; ++row) {
      __builtin_prefetch(leaving_replies[row + kLanes]);
    }
    alignas(kLanes) Cell block[kLanes * kLanes];
    kernels_.subtract_transposed(kNegate, moves.From(0, strip.first - column),
                                 lines.From(strip.first, 0));
    kernels_.copy(leaving_replies.From(strip.first, 0), {block, kLanes}, strip.rows, kLanes);
    kernels_.max_lines(strip.OwnRowMoves(), lines.first, block);
    kernels_.subtract_transposed(kNegate, {block, kLanes}, replies.From(0, strip.first - column));
  }
}

// Strips run side by side, each a tile behind those that it reads. Other ranks' are long done.
void Sweeper::WaitForTile(const Strip& strip, std::size_t column) {
  for (const std::size_t need : strip.needs) {
    if (!work_.store.GetShare().Owns(need * kLanes)) continue;
    tile_finished_.Await([&] { return columns_done_[need] > column; });
  }
}

}  // namespace awari
