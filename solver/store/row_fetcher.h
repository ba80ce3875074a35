#pragma once

#include <cstdint>
#include <vector>

#include "solver/store/store.h"

namespace awari {

// Makes Matrix::Row work for a batch of rows that are on scratch or with other ranks.
class RowFetcher {
 public:
  explicit RowFetcher(Store& store) : store_(store), wanted_(store.GetShare().ranks) {}

  void Want(const Matrix& matrix, std::size_t row) {
    if (matrix.AtHand(row)) return;
    wanted_[matrix.GetShare().Owner(row)].push_back(std::uint64_t{matrix.Id()} << 32 | row);
  }

  // Fetches what has been wanted since the last call, whose rows are then gone. Every rank calls
  // it.
  void Fetch();
  // The same if all of them are this rank's own, without meeting the others.
  void FetchOwnRows();

 private:
  const RankBuffers& PackRequests();
  const RankBuffers& Serve(const RankBuffers& requests, RankBuffers& replies);
  void Point(const RankBuffers& rows);

  Store& store_;
  std::vector<std::vector<std::uint64_t>> wanted_;  // by owner: the matrix above the row
};

}  // namespace awari
