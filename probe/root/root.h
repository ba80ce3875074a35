// The root probe: the tables' answer for a position of a game in progress, with a move to play.
//
// A lookup is not enough to play by. A player who merely keeps the value can be led round in a
// circle, so the move must also come nearer to the next capture. And the tables know nothing of the
// game's earlier positions, each of which ends the game if a line runs into it.
#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <optional>
#include <span>
#include <vector>

#include "awari/board.h"
#include "awari/bounds.h"
#include "game/moves.h"
#include "probe/lookup/tablebase.h"
#include "probe/root/budget.h"

namespace awari {

// The boards before the present one since the last capture, oldest first, each as its own mover saw
// it. Boards from before that capture may be left in; they are ignored.
using History = std::span<const Board>;

struct RootOptions {
  // Its nodes are boards, of about 100 bytes each, and never more than two million. Any one search
  // gives up when it has taken half of those that are left.
  Budget budget;
  // Values that the player can ill afford to miss, such as the least that wins. The way to one that
  // the tables promise is sought until `overtime` after the call began, whatever the deadline says:
  // with a history, a win that is not proved again at each move is lost from sight.
  std::vector<int> vital;
  std::chrono::nanoseconds overtime{0};
  // The moves to consider, as if there were no others. One of them must be legal, if any is.
  PitSet pits = kAllPits;
  // False asks for the bounds alone, which without a history takes no search at all.
  bool find_best = true;
  // False leaves the bounds of the lesser moves as wide as the history makes them, to save time.
  bool prove_every_move = true;
  bool measure_distance = false;  // see Ranking
};

// The bounds `lower` and `upper`, with the estimate of `earlier` brought within them.
constexpr Bounds WithLimits(Bounds earlier, int lower, int upper) {
  return Bounds::Of(lower, upper, std::clamp<int>(earlier.estimate, lower, upper));
}

struct RankedMove {
  Move move;
  // For the player who makes it. Without a history: what it captures, less the next board's entry
  // in the tables. With one: what is proved once the present position has joined the history too.
  Bounds bounds;
};

// The plies until the side that is ahead captures, ends the game or betters its value, against the
// longest defence.
struct Distance {
  int plies = 0;
  bool shortest = true;  // false if a shorter way has not been ruled out

  constexpr bool operator==(const Distance&) const = default;
};

struct Ranking {
  Bounds bounds;                  // proved with the history's endings in place
  std::vector<RankedMove> moves;  // every legal move, best first
  // By pit: the most that the tables say can be forced and no search has refuted, proved or not.
  // Empty where the move's table is missing.
  std::array<std::optional<int>, kRowPits> promises;
  // Whether playing the first move, again and again from a fresh call, collects `bounds.lower`
  // against any defence. False if that was not asked for, or not found for want of time or a table.
  bool progress = false;
  // The first move is from a proof, but may not be on the shortest way. It then makes progress only
  // if the later calls are given the history.
  bool arbitrary_way = false;
  // Where the value is exact and not 0, if that was asked for and found in time.
  std::optional<Distance> distance;
  std::optional<int> missing;  // the stones of the largest table that was wanted and is not there
};

// Ranks the moves of a position that has not occurred before. Among moves of equal value, the side
// that is ahead takes the shortest way to the next capture and the side that is behind the longest.
// Whatever is missing, or not proved in time, leaves the bounds wider, never wrong, and they never
// rule the first move out. Thread-safe; throws the Error of a damaged table.
Ranking ProbeRoot(const Tablebase& tables, const Board& board, History history = {},
                  const RootOptions& options = {});

}  // namespace awari
