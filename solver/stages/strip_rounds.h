// Raises the rows of a split by the rows that their moves lead to, wherever those are.
//
// A row on scratch is fetched. A row of another rank is not, since a move may use a tenth of it:
// its owner plays the move there, and relays one row with the best of all such moves.
#pragma once

#include <array>
#include <functional>
#include <span>
#include <vector>

#include "solver/geometry/half_order.h"
#include "solver/kernels.h"
#include "solver/store/store.h"

namespace awari {

// Where each lane of a strip is among the rows being made.
using LaneMap = std::array<std::uint8_t, kLanes>;

struct StripTask {
  const Strip* strip;
  std::vector<Source> relayed;  // from other ranks
};

struct StripJob {
  const HalfOrder& order;
  std::size_t stride;  // of the rows being made
  // The moves that matter, and the matrix in which one finds its row `to`.
  std::function<std::span<const RowMove>(const Strip&)> moves;
  std::function<const Matrix&(const RowMove&)> source;
  // A matrix of which each strip also reads its own rows, or null.
  const Matrix* own_rows;
  // For another rank's strip: raises rows of kNoMove by the moves whose sources this rank owns.
  std::function<void(const Strip&, const LaneMap&, Rows, int thread)> relay;
  // Does the same and the rest for some of this rank's strips, which are in ascending order.
  std::function<void(std::span<const StripTask>)> run;
  // Whether a strip reads what `run` has written for the strips that it needs.
  bool in_wavefront = false;
};

// The lanes of a strip that have a move to a row of that rank, as bits.
std::uint64_t LanesServedBy(const StripJob& job, const Strip& strip, Share rank);

// Adds a parcel's next rows as the sources of those lanes, one each. Returns the row after them.
const Cell* TakeRows(const Cell* row, std::size_t stride, std::uint64_t lanes,
                     std::vector<Source>& sources);

// Divides the strips into rounds, each as long as a batch of rows from elsewhere allows: a single
// round if every row is at hand. During a visit, those of this rank's rows that the round reads are
// at hand or fetched.
void ForEachRound(Store& store, const StripJob& job,
                  const std::function<void(std::span<const Strip>)>& visit);

// Relays and runs each round. Every rank calls it.
void RunInRounds(Store& store, const StripJob& job);

}  // namespace awari
