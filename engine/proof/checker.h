// Checks a proof as a graph, by the plain rules. It shares nothing with the search but the moves
// that it is told, so no fault of the search can make a bound false.
//
// A proof is a move for each position at which the claimant is to play. It is accepted if, with
// those moves and against every defence,
//   - each line that ends does so in a table or at an ending that meets the target; and
//   - a line comes round to itself only where endless play meets the target.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "engine/proof/claim.h"
#include "engine/proof/node_map.h"

namespace awari {

// The claimant's pit at a claim, or nothing if the proof has none.
using Strategy = std::function<std::optional<int>(const Claim&)>;

struct Check {
  enum class Outcome : std::uint8_t { kAccepted, kRejected, kOutOfBudget };

  Outcome outcome = Outcome::kRejected;
  std::optional<int> pit;  // the first move, unless it is the defender's or none is needed
  // Of the longest line to a capture or an ending. It means nothing where the proof has a cycle.
  int plies = 0;
  std::uint64_t nodes = 0;
  std::vector<Claim> fault;  // if rejected: the line from the claim to one that does not hold
};

// Remembers the claims that it has accepted, so that later proofs need not repeat them. The tables
// and the rules must stay the same.
class ProofChecker {
 public:
  // Forgets what rested on the earlier scope's history. Keeps the reference.
  void MoveTo(const ProofScope& scope);

  // The claim's own position is no repetition, even if the history
  // has it, so that it may be the root.
  Check Run(const Claim& claim, const Strategy& strategy, const Budget& budget);

 private:
  struct Accepted {
    std::int8_t target = INT8_MIN;
    std::int8_t pit = -1;
    bool on_line = false;  // so not accepted yet
    std::uint16_t plies = 0;
  };

  struct Step {
    Claim claim;
    PitSet left;  // the moves still to follow
    Accepted found;
  };

  std::optional<bool> JudgeEnd(const Claim& claim, bool first, BudgetMeter& meter) const;
  bool Visit(const Claim& claim, const Strategy& strategy, BudgetMeter& meter);
  void Arrive(const Claim& claim, int plies);
  Accepted& MemoOf(const Claim& claim);
  void KeepWithin(std::size_t bytes);
  void Forget();

  const ProofScope* scope_ = nullptr;
  NodeMap<Accepted> lasting_;
  NodeMap<Accepted> with_history_;
  std::vector<Step> line_;
  Accepted first_;          // what the run has found for its own claim
  bool met_cycle_ = false;  // so that what this run has accepted rests on the whole of it
};

}  // namespace awari
