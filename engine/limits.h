#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>

#include "engine/situation.h"
#include "probe/root/budget.h"

namespace awari {

// How long the root probe may take, whatever the limits, to keep a win or a draw. It mostly needs
// less than a millisecond.
inline constexpr std::chrono::milliseconds kUsualOvertime{1000};

// What an analysis is for.
enum class Aim : std::uint8_t {
  kEveryMove,  // the value, then its distance, then the other moves
  kValue,      // the value and a move that keeps it; the other moves get estimates
  kClaim,      // a move that keeps the situation's claim, which is known to be the value
  kExact,      // the value with all of the budget, and then the rest with a little more
};

// The search ends at the first limit that it meets, or as soon as it has nothing left to learn.
// There is a move to play however short the limits are.
struct SearchLimits {
  Budget budget;
  std::optional<int> depth;
  Aim aim = Aim::kEveryMove;
  std::optional<Deadline> probe_deadline;  // of the root probe, in place of a part of the time
  std::chrono::nanoseconds overtime = kUsualOvertime;
  PitSet pits = kAllPits;  // the moves to choose from; at least one must be legal
  // Both are called on the calling thread: after each depth with the analysis so far, and after
  // each round of a proof with the bounds and the nodes so far.
  std::function<void(const Analysis&)> on_depth;
  std::function<void(Bounds, std::uint64_t nodes)> on_proof;

  int DepthUpTo(int most) const { return std::min(depth.value_or(most), most); }
};

}  // namespace awari
