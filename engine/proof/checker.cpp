#include "engine/proof/checker.h"

#include <algorithm>
#include <bit>

namespace awari {

void ProofChecker::MoveTo(const ProofScope& scope) {
  scope_ = &scope;
  with_history_.Clear();
}

Check ProofChecker::Run(const Claim& claim, const Strategy& strategy, const Budget& budget) {
  if (!line_.empty()) Forget();  // an exception ended the last run
  line_.clear();
  first_ = {};
  met_cycle_ = false;
  BudgetMeter meter;
  meter.Limit(budget);

  Claim last = claim;
  bool holds = Visit(claim, strategy, meter);
  while (holds && !line_.empty() && !meter.Spent()) {
    KeepWithin(budget.bytes);
    Step& step = line_.back();
    if (step.left.any()) {
      const int pit = std::countr_zero(step.left.to_ulong());
      step.left.reset(pit);
      last = step.claim.After(Play(scope_->rules, step.claim.node.board, pit));
      holds = Visit(last, strategy, meter);
    } else {
      const Step done = step;
      line_.pop_back();
      first_ = MemoOf(done.claim) = done.found;
      Arrive(done.claim, done.found.plies);
    }
  }
  if (holds && line_.empty()) {
    return {Check::Outcome::kAccepted,
            first_.pit < 0 ? std::nullopt : std::optional<int>(first_.pit), first_.plies,
            meter.Nodes()};
  }

  Check failed{.outcome = holds ? Check::Outcome::kOutOfBudget : Check::Outcome::kRejected,
               .nodes = meter.Nodes()};
  for (const Step& step : line_) {
    MemoOf(step.claim).on_line = false;
    failed.fault.push_back(step.claim);
  }
  failed.fault.push_back(last);
  line_.clear();
  if (met_cycle_) Forget();
  return failed;
}

// Whether the claim holds, if that takes no move.
std::optional<bool> ProofChecker::JudgeEnd(const Claim& claim, bool first,
                                           BudgetMeter& meter) const {
  const Board& board = claim.node.board;
  const int sign = claim.ClaimantMoves() ? 1 : -1;
  if (!first && scope_->repetitions.Contains(claim.node)) {
    return sign * RepetitionValue(scope_->rules, board) >= claim.target;
  }
  if (claim.target <= -board.Stones()) return true;
  if (claim.target > board.Stones()) return false;
  if (!scope_->usable[board.Stones()]) return std::nullopt;
  meter.CountWork(BudgetMeter::kWorkOfLookup);
  const int alpha = sign > 0 ? claim.target - 1 : -claim.target;
  const std::optional<Bounds> bounds = scope_->tables.ProbeWindow(board, alpha, alpha + 1);
  if (bounds && (sign > 0 ? bounds->lower : -bounds->upper) >= claim.target) return true;
  return std::nullopt;  // a packed table may lack a smaller one that the proof does without
}

// False if the claim does not hold. One that needs moves is put on the line.
bool ProofChecker::Visit(const Claim& claim, const Strategy& strategy, BudgetMeter& meter) {
  meter.CountNode();
  if (const std::optional<bool> holds = JudgeEnd(claim, line_.empty(), meter)) {
    Arrive(claim, 0);
    return *holds;
  }
  const Board& board = claim.node.board;
  const Accepted memo = MemoOf(claim);
  if (memo.on_line) {
    met_cycle_ = true;
    return CircleValue(scope_->rules, board.Stones()) >= claim.target;
  }
  if (memo.target >= claim.target) {
    first_ = memo;
    Arrive(claim, memo.plies);
    return true;
  }

  Step step{claim, {}, {static_cast<std::int8_t>(claim.target)}};
  for (const Move& move : LegalMoves(scope_->rules, board)) step.left.set(move.pit);
  if (step.left.none()) {
    Arrive(claim, 0);
    return (claim.ClaimantMoves() ? 1 : -1) * ValueWithoutMoves(board) >= claim.target;
  }
  if (claim.ClaimantMoves()) {
    const std::optional<int> pit = strategy(claim);
    if (!pit || *pit < 0 || *pit >= kRowPits || !step.left[*pit]) return false;
    step.left = PitSet().set(*pit);
    step.found.pit = static_cast<std::int8_t>(*pit);
  }
  MemoOf(claim).on_line = true;
  line_.push_back(step);
  return true;
}

// Counts the move to a claim that holds, and the `plies` after it, towards the line's length.
void ProofChecker::Arrive(const Claim& claim, int plies) {
  if (line_.empty()) return;
  Step& from = line_.back();
  const bool quiet = from.claim.node.board.Stones() == claim.node.board.Stones();
  from.found.plies = std::clamp<int>(quiet ? plies + 1 : 1, from.found.plies, UINT16_MAX);
}

// Without a history it does not matter which player is the root's.
ProofChecker::Accepted& ProofChecker::MemoOf(const Claim& claim) {
  const Board& board = claim.node.board;
  return scope_->HasHistory(board)
             ? with_history_[ExactKey(board, claim.ClaimantMoves(), claim.node.root_player)]
             : lasting_[ExactKey(board, claim.ClaimantMoves())];
}

// What is forgotten is only checked again.
void ProofChecker::KeepWithin(std::size_t bytes) {
  const std::size_t most = std::max(bytes / NodeMap<Accepted>::kBytesAnEntry, 2 * line_.size());
  if (lasting_.Size() + with_history_.Size() <= most) return;
  Forget();
  for (const Step& step : line_) MemoOf(step.claim).on_line = true;
}

void ProofChecker::Forget() {
  lasting_.Clear();
  with_history_.Clear();
}

}  // namespace awari
