#include "solver/stages/strip_rounds.h"

#include <algorithm>
#include <bit>

#include "solver/store/row_fetcher.h"

namespace awari {
namespace {

// Every rank must find the same end, so this counts rows whoever owns them.
std::size_t EndOfRound(const Store& store, const StripJob& job, std::size_t first) {
  const std::vector<Strip>& strips = job.order.Strips();
  const std::size_t ranks = store.GetShare().ranks;
  const std::size_t budget = kBatchBytes * ranks * store.GetWorkers().Threads();
  std::size_t bytes = 0;
  std::size_t end = first;
  for (; end < strips.size(); ++end) {
    const Strip& strip = strips[end];
    const std::span moves = job.moves(strip);
    const std::size_t own_rows = job.own_rows == nullptr ? 0 : strip.rows;
    bytes += std::min(moves.size() + own_rows, strip.rows * (ranks - 1)) * job.stride;
    if (own_rows > 0 && !job.own_rows->InMemory()) bytes += own_rows * job.stride;
    for (const RowMove& move : store.UsesScratch() ? moves : moves.first(0)) {
      const Matrix& source = job.source(move);
      if (!source.InMemory()) bytes += source.Stride();
    }
    // Moves are relayed as a round begins, so what they lead to must be finished by then.
    const auto too_recent = [&](std::size_t need) {
      return need >= first && need % ranks != end % ranks;
    };
    const bool waits =
        job.in_wavefront && std::any_of(strip.needs.begin(), strip.needs.end(), too_recent);
    if (end > first && (waits || bytes > budget)) break;
  }
  const std::size_t length = end - first;
  return length > ranks && end < strips.size() ? end - length % ranks : end;
}

void WantOwnRows(const StripJob& job, const Strip& strip, Share share, RowFetcher& fetcher) {
  for (const RowMove& move : job.moves(strip)) {
    if (share.Owns(move.to)) fetcher.Want(job.source(move), move.to);
  }
  if (job.own_rows == nullptr || !share.Owns(strip.first)) return;
  for (std::size_t lane = 0; lane < strip.rows; ++lane) {
    fetcher.Want(*job.own_rows, strip.first + lane);
  }
}

// Both ends know the moves, so a parcel is bare rows: strip by strip, lane by lane.
void Relay(Store& store, const StripJob& job, std::span<const Strip> round,
           std::span<StripTask> tasks) {
  struct Errand {
    const Strip* strip;
    std::uint64_t lanes;
    std::size_t offset;
  };
  const Share me = store.GetShare();
  std::vector<Errand> errands;
  std::vector<std::uint64_t> bytes(me.ranks);
  for (const Strip& strip : round) {
    const std::uint64_t lanes = me.Owns(strip.first) ? 0 : LanesServedBy(job, strip, me);
    if (lanes == 0) continue;
    std::uint64_t& parcel_bytes = bytes[me.Owner(strip.first)];
    errands.push_back({&strip, lanes, parcel_bytes});
    parcel_bytes += std::popcount(lanes) * job.stride;
  }
  Store::Mailroom& mail = store.GetMailroom();
  mail.replies.Resize(bytes);
  store.GetWorkers().For(errands.size(), [&](std::size_t index, int thread) {
    const auto [strip, lanes, offset] = errands[index];
    LaneMap map{};
    std::uint8_t count = 0;
    for (std::uint64_t rest = lanes; rest != 0; rest &= rest - 1)
      map[std::countr_zero(rest)] = count++;
    const Rows rows{&mail.replies.Of(me.Owner(strip->first))[offset], job.stride};
    std::fill(rows[0], rows[count], kNoMove);
    job.relay(*strip, map, rows, thread);
  });

  const RankBuffers& relayed = store.GetCommunicator().Exchange(mail.replies, mail.replies_in);
  for (Share peer{0, me.ranks}; peer.rank < me.ranks; ++peer.rank) {
    if (relayed.Of(peer.rank).empty()) continue;
    const Cell* row = relayed.Of(peer.rank).data();
    for (StripTask& task : tasks) {
      row = TakeRows(row, job.stride, LanesServedBy(job, *task.strip, peer), task.relayed);
    }
  }
}

}  // namespace

std::uint64_t LanesServedBy(const StripJob& job, const Strip& strip, Share rank) {
  std::uint64_t lanes = 0;
  for (const RowMove& move : job.moves(strip)) {
    lanes |= std::uint64_t{rank.Owns(move.to)} << move.lane;
  }
  return lanes;
}

const Cell* TakeRows(const Cell* row, std::size_t stride, std::uint64_t lanes,
                     std::vector<Source>& sources) {
  for (; lanes != 0; lanes &= lanes - 1, row += stride) {
    sources.push_back({row, static_cast<std::size_t>(std::countr_zero(lanes))});
  }
  return row;
}

void ForEachRound(Store& store, const StripJob& job,
                  const std::function<void(std::span<const Strip>)>& visit) {
  const std::vector<Strip>& strips = job.order.Strips();
  RowFetcher fetcher(store);
  for (std::size_t first = 0, end = 0; first < strips.size(); first = end) {
    end = store.AllAtHand() ? strips.size() : EndOfRound(store, job, first);
    const std::span round(&strips[first], end - first);
    if (store.UsesScratch()) {
      for (const Strip& strip : round) WantOwnRows(job, strip, store.GetShare(), fetcher);
      fetcher.FetchOwnRows();
    }
    visit(round);
  }
}

void RunInRounds(Store& store, const StripJob& job) {
  std::vector<StripTask> tasks;
  ForEachRound(store, job, [&](std::span<const Strip> round) {
    tasks.clear();
    for (const Strip& strip : round) {
      if (store.GetShare().Owns(strip.first)) tasks.push_back({&strip});
    }
    if (store.GetShare().ranks > 1) Relay(store, job, round, tasks);
    job.run(tasks);
  });
}

}  // namespace awari
