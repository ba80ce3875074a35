#include "engine/proof/proof_graph.h"

#include <algorithm>
#include <utility>

#include "engine/proof/effort.h"
#include "probe/root/board_hash.h"

namespace awari {
namespace {

constexpr float kMostEffort = 1e30F;

// Under oware endless play costs the claimant everything, so a bound lies below the evaluation.
constexpr int kOwareHandicap = 2;

}  // namespace

Standing Combine(const Standing& earlier, std::span<const Branch> branches) {
  Standing open{kNoWay, 0, Standing::Answer::kOpen, earlier.bound, earlier.pits};
  std::optional<Standing> yes;
  bool any_open = false;
  int longest = 1;
  for (const auto& [next, pit, captured, in_table] : branches) {
    if (next.Open()) {
      any_open = true;
      open.prove = std::min(open.prove, next.refute);
      open.refute += next.prove;
      continue;
    }
    const int worth = captured - next.bound;
    const int plies = captured > 0 ? 1 : std::min(next.plies + 1, UINT8_MAX);
    if (next.answer == Standing::Answer::kYes) {
      open.bound = std::max<std::int8_t>(open.bound, static_cast<std::int8_t>(worth));
      open.pits |= 1 << pit;
      longest = std::max(longest, plies);
    } else if (!yes || std::pair(worth, -plies) > std::pair<int, int>(yes->bound, -yes->plies)) {
      yes = Standing::Yes(worth);
      yes->pits = 1 << pit;
      yes->plies = plies;
    }
  }
  if (yes) return *yes;
  if (any_open) {
    if (open.refute != kNoWay) open.refute = std::min(open.refute, kMostEffort);
    return open;
  }
  Standing no = Standing::No(open.bound);
  no.plies = longest;
  return no;
}

Question ProofGraph::QuestionOf(const Claim& claim) const {
  return Ask(claim.node, claim.ClaimantMoves() ? claim.target : 1 - claim.target);
}

// Under awari and zodi a board has one value, whoever claims what. Under oware it has two.
Question ProofGraph::Ask(const SearchNode& node, int need) const {
  constexpr std::uint64_t kClaimantKey = 0x9e3779b97f4a7c15;
  std::uint64_t key = HashOf(node.board);
  if (scope_.rules == Rules::kOware && ClaimantMoves(node)) key ^= kClaimantKey;
  if (history_key_ != 0 && scope_.HasHistory(node.board)) {
    key ^= node.root_player ? history_key_ : ~history_key_;
  }
  return {node, need, key};
}

bool ProofGraph::MoverPresses(const Question& question) const {
  return scope_.rules == Rules::kOware ? ClaimantMoves(question.node) : question.need > 0;
}

bool ProofGraph::Expand(const Question& question, const Standing& standing, Branches& branches) {
  const MoveList moves = LegalMoves(scope_.rules, question.node.board);
  branches.size = 0;
  for (const Move& move : moves) {
    if ((standing.pits >> move.pit & 1) != 0) continue;
    const Question next = Ask(question.node.After(move), move.captured - question.need + 1);
    if (!scope_.usable[move.next.Stones()]) table_.Prefetch(next.key);
    branches.moves[branches.size] = {.pit = static_cast<std::uint8_t>(move.pit),
                                     .captured = static_cast<std::uint8_t>(move.captured)};
    branches.questions[branches.size++] = next;
  }
  for (std::size_t index = 0; index < branches.size; ++index) {
    const Question& next = branches.questions[index];
    Branch& branch = branches.moves[index];
    const bool repeats = scope_.repetitions.Contains(next.node);
    met_history_ |= repeats;
    if (repeats && history_key_ != 0) {
      branch.next = Standing::OfValue(RepetitionValue(scope_.rules, next.node.board), next.need);
    } else {
      const Branch assessed = Assess(next, standing.work == 0);
      branch.next = assessed.next;
      branch.in_table = assessed.in_table;
    }
  }
  return !moves.empty();
}

Branch ProofGraph::Assess(const Question& question, bool likely_new) const {
  const int stones = question.node.board.Stones();
  if (question.need <= -stones) return {Standing::Yes(-stones)};
  if (question.need > stones) return {Standing::No(stones)};
  if (scope_.usable[stones]) return {.next = Guess(question), .in_table = true};
  // The guess then fills the time that the entry takes to come from memory.
  const std::optional<Standing> guess = likely_new ? std::optional(Guess(question)) : std::nullopt;
  if (const std::optional<Standing> known = Recall(question)) return {*known};
  return {guess ? *guess : Guess(question)};
}

void ProofGraph::LookUp(const Question& question, Branch& branch) const {
  const auto& [node, need, key] = question;
  branch.in_table = false;
  std::optional<Bounds> bounds;
  if (scope_.rules != Rules::kOware) {
    bounds = scope_.tables.ProbeWindow(node.board, need - 1, need);
  } else if (const auto value = ClaimantMoves(node) ? scope_.tables.ProbeLower(node.board)
                                                    : scope_.tables.ProbeUpper(node.board)) {
    bounds = Bounds::Exactly(*value);
  }
  if (bounds && bounds->lower >= need) {
    branch.next = Standing::Yes(bounds->lower);
  } else if (bounds && bounds->upper < need) {
    branch.next = Standing::No(bounds->upper);
  } else {
    branch.next = Recall(question).value_or(branch.next);
  }
}

Standing ProofGraph::Guess(const Question& question) const {
  const int stones = question.node.board.Stones();
  int past = 0;
  while (past <= stones && !scope_.usable[stones - past]) ++past;
  const int handicap = scope_.rules != Rules::kOware ? 0
                       : MoverPresses(question)      ? kOwareHandicap
                                                     : -kOwareHandicap;
  return GuessEffort(scope_.rules, question.node.board, question.need, handicap, past);
}

}  // namespace awari
