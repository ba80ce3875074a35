// Applies the recurrence of table_work.h to a pair of splits: those in which one half, H, has
// `fuller` stones and the other, O, has the rest.
//
// Moves that stay in their own row keep a board within its pair, and lead to an earlier half. So
// one pass in wavefront order settles the pair, given the moves that leave the row:
//
//     Move[H][O]  = max(the fuller side's leaving moves,  -Reply[H'][O] for its own-row moves)
//     Reply[H][O] = max(the emptier side's leaving moves, -Move[H][O'] for its own-row moves)
//
// The first line works on rows of O. For the second, a strip of the first is transposed, so that it
// works on lines of H, and its result is transposed back.
#pragma once

#include <atomic>
#include <vector>

#include "solver/stages/strip_moves.h"
#include "solver/stages/worth_keeper.h"

namespace awari {

class Sweeper {
 public:
  // What changes is added to the log.
  Sweeper(const TableWork& work, ChangeLog& log);

  // Move is of `plane`, and Reply of its OpponentsPlane. Moves that cross see the worths from
  // before the call, and all others those from after it. Every rank calls it.
  void SweepPair(Plane plane, int fuller);

 private:
  struct Pair {
    Plane plane;
    int fuller;
    int emptier;
    bool own_row_is_legal;  // for the fuller side: such a move cannot feed an empty row
  };

  struct alignas(kLanes) ThreadMemory {
    Buffer tiles;
    Buffer lines;  // -Move of the strip in hand: a line for each O
    std::vector<Source> inner_moves;
    std::uint64_t bytes_moved = 0;
  };

  void SolveStrip(const Pair& pair, const StripTask& task, Rows spare, int thread) noexcept;
  void Reply(const Pair& pair, std::size_t column, Rows moves, Rows leaving_replies, Rows lines,
             Rows replies) const;
  void WaitForTile(const Strip& strip, std::size_t column);

  const TableWork& work_;
  const Kernels& kernels_;
  WorthKeeper keeper_;
  std::vector<ThreadMemory> threads_;
  std::vector<StripMoves> strip_moves_;                   // by thread
  std::vector<std::atomic<std::uint32_t>> columns_done_;  // by strip
  SpinThenWait tile_finished_;
};

}  // namespace awari
