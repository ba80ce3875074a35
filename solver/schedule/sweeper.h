// Runs stages/sweep.h on the workers, one pair of splits at a time.
//
// First the fuller side's crossing moves are played for the whole pair. Then its halves are taken a
// batch of strips at a time: the emptier side's crossing moves against them are played, and the two
// sides are settled in turn, round by round. All tiles or blocks of one such step are independent.
#pragma once

#include <vector>

#include "solver/schedule/handover.h"
#include "solver/schedule/row_feed.h"
#include "solver/stages/sweep.h"

namespace awari {

class Sweeper {
 public:
  // What a pair takes from the arena.
  static std::uint64_t Bytes(const TableShape& shape, Split fuller);

  // What changes is added to the log.
  Sweeper(TableState& table, ChangeLog& log);

  // Moves that cross see the worths from before the call, and all others those from after it. Every
  // rank calls it.
  void SweepPair(Split fuller);

 private:
  // What is in hand of one split. Each of its panels begins with the first of this rank's `strips`,
  // and `worths` with the first of `rows`.
  struct Side {
    bool strips_are_emptier;
    Split split;
    Range strips, rows;
    Panels worths;
    Panels crossing;
    Panels other_side;  // as in BlockCells
    Floors::Window floors;
  };

  static RowFeed::Job FullerJob(Split fuller);
  static RowFeed::Job EmptierJob(const TableShape& shape, Split fuller);

  void OpenFloors(Side& side);
  void SettleRows(Range rows, Panels emptier_worths);
  // Settles some rows of some strips of `side`, and hands `other` the lines `handed` of the result.
  void Settle(const Side& side, Range strips, Range rows, const Side& other, Range handed);

  struct alignas(kLanes) ThreadMemory {
    BlockSettler settler;
    Handover::Spares spares;
  };

  TableState& table_;
  Handover handover_;
  std::vector<ThreadMemory> threads_;
  Side fuller_{true}, emptier_{false};
};

}  // namespace awari
