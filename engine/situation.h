// What the engine is asked, and what it answers.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "awari/board.h"
#include "probe/root/root.h"

namespace awari {

// A position of a game that is not over, as the player to move sees it.
struct Situation {
  Board board;
  std::vector<Board> history;  // see History
  std::optional<int> lead;     // the mover's store minus the opponent's, if they are known
  std::optional<int> claim;    // a value that was promised the mover, to be kept as a result is

  // Without stores there is no result. But under oware little is ever exact, so they count as
  // level.
  std::optional<int> LeadUnder(Rules rules) const {
    return rules == Rules::kOware ? lead.value_or(0) : lead;
  }

  // Of a lower bound, what must not be staked on a guess: a win, a draw or an earlier claim.
  std::optional<int> WorthKeeping(Rules rules, int lower) const {
    const std::optional<int> ahead = LeadUnder(rules);
    std::optional<int> kept;
    if (ahead && *ahead + lower >= 0) kept = std::min(lower, 1 - *ahead);
    if (claim && *claim <= lower) kept = std::max(kept, claim);
    return kept;
  }
};

// The engine's view of a position. The ranking's bounds are proved; its estimates are guesses,
// unless the bounds meet. Its first move is the one to play, and where the bounds meet `progress`
// says whether that move is proved to collect the value.
struct Analysis : Ranking {
  int centistones = 0;    // the estimate of the position in hundredths of a stone
  std::vector<int> line;  // the pits (0 to 5) of the expected moves, the first move included
  int depth = 0;          // plies searched; 0 if the tables alone answered
  std::uint64_t nodes = 0;
};

}  // namespace awari
