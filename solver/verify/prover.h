// Proves whole tables by the plain rules of game/. It shares nothing with the sweep that made them.
//
// That every board is worth its best move proves little, since the boards of a loop can agree on
// any number. So the proof has a second half: wherever a number differs from what endless play is
// worth, the player whom it favours can force a capture or the end in finitely many moves without
// giving any of it up. The two together leave only the true table.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "db/table.h"
#include "verify/flaw.h"

namespace awari {

// The bytes that a Prover holds at its peak when given the tables of 0 to `largest.stones` stones.
std::uint64_t ProofMemory(TableId largest);

// Takes the tables of one rule set, smallest first, and keeps them to prove the larger ones from.
class Prover {
 public:
  explicit Prover(int threads) : threads_(threads) {}

  // Proves every plane of the table. Returns the first flaw, or nothing if it is proved.
  // Throws Error(kMissingTable) if a table or a plane that its captures lead to has not been
  // proved.
  std::optional<Flaw> Prove(MemoryTable table);

 private:
  int threads_;
  std::vector<MemoryTable> proved_;  // by stones; without planes where there is none
};

}  // namespace awari
