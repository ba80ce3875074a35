#pragma once

#include <span>

#include "solver/stages/strip_moves.h"
#include "solver/store/column_share.h"

namespace awari {

// Sets `best` to the best move that leaves the mover's row, for every board of a split: an exit, or
// a quiet move that crosses. Returns how many bytes that read and wrote. Every rank calls it.
//
// The sweep wants these by columns, so they never go to the owner of their row. Each rank plays the
// moves that lead to its own rows and deals the result out by columns, and each keeps the best that
// it is dealt.
std::uint64_t FindLeavingReplies(const TableWork& work, Plane plane, int split,
                                 std::span<StripMoves> by_thread, const ColumnShare& best);

}  // namespace awari
