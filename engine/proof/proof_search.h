// One thread's depth-first proof-number search. It works where an answer looks cheapest, and stays
// below a move until another looks clearly cheaper. Its answers are not proofs until checker.h has
// accepted them.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <vector>

#include "engine/proof/proof_graph.h"

namespace awari {

// How many threads are below a question, so that the others look elsewhere. Questions may share a
// count.
class Occupancy {
 public:
  std::atomic<std::uint8_t>& operator[](const Question& question) {
    return counts_[question.key % counts_.size()];
  }

 private:
  std::array<std::atomic<std::uint8_t>, 1 << 14> counts_{};
};

class ProofSearch {
 public:
  // `occupancy` is null for a thread that works alone. The budget's bytes are for cycles.
  ProofSearch(const ProofGraph& graph, const Budget& budget, Occupancy* occupancy,
              const std::atomic<bool>* done);

  // Still open if the budget runs out. `question` itself is not held against the history.
  Standing Run(const Question& question);

  std::uint64_t Nodes() const { return meter_.Nodes(); }
  const ProofGraph& Graph() const { return graph_; }

 private:
  // A search returns once either number of its question reaches its limit.
  struct Limits {
    float prove = kNoWay;
    float refute = kNoWay;

    bool Admit(const Standing& standing) const {
      return standing.prove < prove && standing.refute < refute;
    }
  };

  Standing Enter(const Question& question, Standing standing, Limits limits);
  Standing Search(const Question& question, const Standing& earlier, Limits limits);
  void Descend(Branches& branches, const Standing& standing, Limits limits);
  bool Stopped() const {
    return meter_.Spent() || Nodes() >= most_nodes_ || done_->load(std::memory_order_relaxed);
  }
  void LookBack();
  void SeeFromHere(const Question& question, Branch& branch);

  ProofGraph graph_;
  std::size_t bytes_;
  Occupancy* occupancy_;
  const std::atomic<bool>* done_;
  std::uint64_t most_nodes_;
  BudgetMeter meter_;
  std::vector<const Question*> line_;
  std::size_t useful_plies_ = SIZE_MAX;           // of the line; the rest has been overtaken
  std::array<std::uint16_t, 1 << 10> on_line_{};  // by the end of the key
  std::uint64_t news_ = 0;                        // counts the steps that have learnt something
};

}  // namespace awari
