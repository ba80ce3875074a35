#include "solver/store/row_fetcher.h"

#include <algorithm>

namespace awari {

void RowFetcher::Fetch() {
  Communicator& communicator = store_.GetCommunicator();
  Store::Mailroom& mail = store_.GetMailroom();
  const RankBuffers& asked = communicator.Exchange(PackRequests(), mail.requests_in);
  Point(communicator.Exchange(Serve(asked, mail.own_rows), mail.replies_in));
}

void RowFetcher::FetchOwnRows() { Point(Serve(PackRequests(), store_.GetMailroom().own_rows)); }

const RankBuffers& RowFetcher::PackRequests() {
  for (std::vector<std::uint64_t>& keys : wanted_) {
    std::sort(keys.begin(), keys.end());
    keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  }
  store_.GetMailroom().requests.Assign(wanted_);
  return store_.GetMailroom().requests;
}

void RowFetcher::Point(const RankBuffers& rows) {
  for (std::size_t owner = 0; owner < wanted_.size(); ++owner) {
    const Cell* row = rows.Of(owner).data();
    for (const std::uint64_t key : wanted_[owner]) {
      Matrix& matrix = store_[key >> 32];
      matrix.fetched_.resize(matrix.GetShape().rows);
      matrix.fetched_[static_cast<std::uint32_t>(key)] = row;
      row += matrix.Stride();
    }
    wanted_[owner].clear();
  }
}

// Packs the rows that each rank asks for. Neighbouring rows are read together.
const RankBuffers& RowFetcher::Serve(const RankBuffers& requests, RankBuffers& replies) {
  constexpr std::size_t kTaskBytes = 128 << 10;
  struct Run {
    const Matrix* matrix;
    std::size_t first_local, rows, offset;
  };
  std::vector<Run> runs;
  std::vector<std::size_t> task_begin;
  std::vector<std::uint64_t> bytes(wanted_.size());
  std::size_t offset = 0;
  std::size_t task_end = 0;
  for (std::size_t rank = 0; rank < bytes.size(); ++rank) {
    for (const std::uint64_t key : requests.Of<std::uint64_t>(rank)) {
      const Matrix& matrix = store_[key >> 32];
      const std::size_t local = matrix.GetShare().Local(static_cast<std::uint32_t>(key));
      const bool new_task = offset >= task_end;
      if (new_task) {
        task_begin.push_back(runs.size());
        task_end = offset + kTaskBytes;
      }
      if (new_task || runs.back().matrix != &matrix ||
          runs.back().first_local + runs.back().rows != local) {
        runs.push_back({&matrix, local, 0, offset});
      }
      ++runs.back().rows;
      offset += matrix.Stride();
      bytes[rank] += matrix.Stride();
    }
  }
  task_begin.push_back(runs.size());

  replies.Resize(bytes);
  store_.GetWorkers().For(task_begin.size() - 1, [&](std::size_t task, int) {
    for (std::size_t index = task_begin[task]; index < task_begin[task + 1]; ++index) {
      const Run& run = runs[index];
      run.matrix->Read(run.first_local, run.rows, replies.Of(0).data() + run.offset);
    }
  });
  return replies;
}

}  // namespace awari
