// The graph that the proof search walks: questions, their moves, and what is known of each.
//
// Both players ask the same kind of question, "do I get at least so many?", and a move answers yes
// if the next question's answer is no. Between two captures one of the players, the *pressing* one,
// must make progress, and the other is content with endless play.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "engine/proof/claim.h"
#include "engine/proof/proof_table.h"

namespace awari {

struct Question {
  SearchNode node;
  int need = 0;
  std::uint64_t key = 0;  // in the ProofTable
};

// A move, with the standing of the question that it leads to.
struct Branch {
  Standing next;
  std::uint8_t pit = 0;
  std::uint8_t captured = 0;
  bool in_table = false;  // a lookup will answer it
};

// The moves of a question that are not known to fall short.
struct Branches {
  std::array<Branch, kRowPits> moves;
  std::array<Question, kRowPits> questions;
  std::size_t size = 0;

  std::span<Branch> All() { return {moves.data(), size}; }
};

// A question's standing from that of its branches. `earlier` has the moves that are not among them.
Standing Combine(const Standing& earlier, std::span<const Branch> branches);

class ProofGraph {
 public:
  // With a `history_key` the earlier positions are endings, and what rests on that is kept apart
  // under this key. With 0 there is no history, and what is found serves in any later position.
  ProofGraph(const ProofScope& scope, ProofTable& table, bool root_claims,
             std::uint64_t history_key)
      : scope_(scope), table_(table), root_claims_(root_claims), history_key_(history_key) {}

  // The claim holds if the answer is yes where the claimant is to move, and no elsewhere.
  Question QuestionOf(const Claim& claim) const;

  bool MoverPresses(const Question& question) const;
  // The standing of a question that a line has come round to.
  Standing Repeated(const Question& question) const {
    return MoverPresses(question) ? Standing{kNoWay, 0} : Standing{0, kNoWay};
  }

  // Fills in the moves that `standing` leaves open. False if there is no legal move.
  bool Expand(const Question& question, const Standing& standing, Branches& branches);
  // What is known without any search or lookup, or else a guess.
  Branch Assess(const Question& question, bool likely_new = false) const;
  // Answers a branch that is `in_table`, unless that lacks a smaller one.
  void LookUp(const Question& question, Branch& branch) const;

  std::optional<Standing> Recall(const Question& question) const {
    return table_.Find(question.key, question.need);
  }
  void Record(const Question& question, const Standing& standing) {
    added_ += table_.Store(question.key, question.need, standing) ? 1 : 0;
  }

  std::uint64_t Added() const { return added_; }
  // Whether it has passed through an earlier position as if there were no history.
  bool MetHistory() const { return met_history_; }

 private:
  Question Ask(const SearchNode& node, int need) const;
  bool ClaimantMoves(const SearchNode& node) const { return node.root_player == root_claims_; }
  Standing Guess(const Question& question) const;

  const ProofScope& scope_;
  ProofTable& table_;
  bool root_claims_;
  std::uint64_t history_key_;
  std::uint64_t added_ = 0;
  bool met_history_ = false;
};

}  // namespace awari
