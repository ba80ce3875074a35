// Decides claims beyond the tables: the search on any number of threads, and then the checker.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "engine/proof/checker.h"
#include "engine/proof/proof_search.h"

namespace awari {

struct Decision {
  enum class Outcome : std::uint8_t {
    kOpen,        // the budget ran out
    kProved,      // the claim holds
    kRefuted,     // its opposite holds
    kUnprovable,  // under oware, the search found no proof to be had. That gives no bound
  };

  Outcome outcome = Outcome::kOpen;
  // Of whichever claim holds; see Check.
  std::optional<int> pit;
  int plies = 0;
};

// Keeps its work from one claim and one position to the next. One call at a time. The tables must
// outlive it and stay the same.
class ClaimProver {
 public:
  // `bytes` caps all its memory.
  ClaimProver(const Tablebase& tables, int threads, std::size_t bytes);

  // Sets the root of the claims that follow. `on_round` is called on the calling thread after each
  // round of their search, which is a million nodes a thread at most.
  void MoveTo(const Board& root, History history, std::function<void()> on_round = {});

  // The claim's node is the root or one that play from it can reach, and is not held against the
  // history. The search takes at most `search_nodes`, and goes on from there at the next call; the
  // check may take all of the budget. Takes the nodes of both from the budget.
  Decision Decide(const Claim& claim, Budget& budget, std::uint64_t search_nodes = kAnyNodes);

  std::size_t Bytes() const { return bytes_; }
  const ProofScope& Scope() const { return *scope_; }
  // Since the root was set.
  std::uint64_t Nodes() const { return nodes_; }

 private:
  ProofGraph GraphFor(const Claim& claim);
  Standing Search(const Claim& claim, Budget& budget, std::uint64_t& search_nodes);
  Standing SearchTogether(const Claim& claim, const Budget& budget, int threads);
  Check CheckProof(const Claim& claim, Budget& budget);
  void Repair(const std::vector<Claim>& fault);
  bool HeedHistory();

  const Tablebase& tables_;
  int threads_;
  std::size_t bytes_;
  ProofTable table_;
  ProofChecker checker_;
  Occupancy occupancy_;
  std::optional<ProofScope> scope_;
  // A history is seldom met, and what is found without it serves later positions too. So it is left
  // to the checker, and this is 0, until it proves to be in the way.
  std::uint64_t history_key_ = 0;
  std::uint64_t nodes_ = 0;
  std::function<void()> on_round_;
};

}  // namespace awari
