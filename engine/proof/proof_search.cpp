#include "engine/proof/proof_search.h"

#include <algorithm>
#include <bit>

#include "engine/proof/cycles.h"

namespace awari {
namespace {

// Bounds the recursion. A line that long counts as endless until its cycles are resolved.
constexpr std::size_t kLongestLine = 1000;

// A move is kept to until it looks this many times dearer than the next. Where every move is likely
// to need refuting, little is lost by staying with one.
constexpr float kPatienceForOneMove = 1.15F;
constexpr float kPatienceForAllMoves = 7;

// For the same reason, each other thread below a move makes it look so much dearer.
constexpr float kShunningForOneMove = 0.5F;
constexpr float kShunningForAllMoves = 16;

// As in Standing. Threads do not tell each other of less work than this.
constexpr int kLeastSharedWork = 5;
// In nodes. After a shorter stay below one move, the others are taken to be as they were.
constexpr std::uint64_t kNodesToLookAgain = 16;
constexpr std::uint64_t kNodesBetweenLooksBack = 128;

}  // namespace

ProofSearch::ProofSearch(const ProofGraph& graph, const Budget& budget, Occupancy* occupancy,
                         const std::atomic<bool>* done)
    : graph_(graph),
      bytes_(budget.bytes),
      occupancy_(occupancy),
      done_(done),
      most_nodes_(budget.nodes) {
  meter_.Limit({budget.deadline});
}

Standing ProofSearch::Run(const Question& question) {
  Branch start = graph_.Assess(question);
  if (start.in_table) graph_.LookUp(question, start);
  while (start.next.Open() && !Stopped()) start.next = Enter(question, start.next, {});
  return start.next;
}

// For a question that no earlier one on the line can follow: the first, or one after a capture.
Standing ProofSearch::Enter(const Question& question, Standing standing, Limits limits) {
  standing = Search(question, standing, limits);
  if (!standing.RestsOnCycle()) return standing;
  ++news_;
  return FromOutside(ResolveCycles(graph_, question, bytes_, meter_).value_or(standing));
}

Standing ProofSearch::Search(const Question& question, const Standing& earlier, Limits limits) {
  const std::uint64_t nodes_before = Nodes();
  const std::uint64_t news_before = news_;
  meter_.CountNode();
  if (earlier.work == 0) ++news_;
  if (occupancy_ != nullptr && Nodes() % kNodesBetweenLooksBack == 0) LookBack();
  Branches branches;
  if (!graph_.Expand(question, earlier, branches)) {
    const Standing over = Standing::OfValue(ValueWithoutMoves(question.node.board), question.need);
    graph_.Record(question, over);
    return over;
  }
  line_.push_back(&question);
  ++on_line_[question.key % on_line_.size()];
  for (std::size_t index = 0; index < branches.size; ++index) {
    SeeFromHere(branches.questions[index], branches.moves[index]);
  }

  // Round a cycle the numbers can feed each other for ever, so no visit ends without some news.
  Standing standing = Combine(earlier, branches.All());
  while (standing.Open() && !standing.RestsOnCycle() && !Stopped() &&
         line_.size() <= useful_plies_ && (limits.Admit(standing) || news_ == news_before)) {
    if (line_.size() >= kLongestLine) {
      standing.prove = graph_.Repeated(question).prove;
      standing.refute = graph_.Repeated(question).refute;
      break;
    }
    Descend(branches, standing, limits);
    standing = Combine(earlier, branches.All());
  }
  --on_line_[question.key % on_line_.size()];
  line_.pop_back();
  if (line_.size() == useful_plies_) {
    useful_plies_ = SIZE_MAX;
    if (const auto known = graph_.Recall(question); known && !known->Open()) return *known;
  }

  if (!standing.Open() || standing.RestsOnCycle()) ++news_;
  const std::uint64_t nodes_earlier = (std::uint64_t{1} << earlier.work) / 2;
  standing.work = std::bit_width(nodes_earlier + Nodes() - nodes_before);
  graph_.Record(question, standing);
  return standing;
}

// Works on the move that looks cheapest to prove.
void ProofSearch::Descend(Branches& branches, const Standing& standing, Limits limits) {
  const bool all_moves = standing.refute < standing.prove;
  const float shunning = all_moves ? kShunningForAllMoves : kShunningForOneMove;
  std::size_t chosen = 0;
  float least = kNoWay;
  float second = kNoWay;
  for (std::size_t index = 0; index < branches.size; ++index) {
    float effort = branches.moves[index].next.refute;
    if (occupancy_ != nullptr && branches.moves[index].next.work >= kLeastSharedWork) {
      effort *=
          1 + shunning * (*occupancy_)[branches.questions[index]].load(std::memory_order_relaxed);
    }
    second = std::min(second, std::max(least, effort));
    if (effort < least) {
      least = effort;
      chosen = index;
    }
  }
  Branch& branch = branches.moves[chosen];
  const Question& question = branches.questions[chosen];
  if (branch.in_table) {
    meter_.CountWork(BudgetMeter::kWorkOfLookup);
    ++news_;
    graph_.LookUp(question, branch);
    return;
  }

  // In ratios, since another thread may have turned the choice from the cheapest move.
  const float patience = all_moves ? kPatienceForAllMoves : kPatienceForOneMove;
  const Limits next{.prove = limits.refute - standing.refute + branch.next.prove,
                    .refute = branch.next.refute *
                              std::min(limits.prove / standing.prove, second / least * patience)};
  const std::uint64_t nodes_before = Nodes();
  const bool marks = occupancy_ != nullptr && branch.next.work >= kLeastSharedWork;
  if (marks) (*occupancy_)[question].fetch_add(1, std::memory_order_relaxed);
  branch.next = branch.captured > 0 ? Enter(question, branch.next, next)
                                    : Search(question, branch.next, next);
  if (marks) (*occupancy_)[question].fetch_sub(1, std::memory_order_relaxed);

  // Meanwhile the other moves may have been worked on, by another way or another thread.
  if (Nodes() - nodes_before < kNodesToLookAgain && !marks) return;
  for (std::size_t index = 0; index < branches.size; ++index) {
    Branch& other = branches.moves[index];
    if (index == chosen || !other.next.Open() || other.in_table) continue;
    other.next = graph_.Recall(branches.questions[index]).value_or(other.next);
    SeeFromHere(branches.questions[index], other);
  }
}

// Finds the first question on the line that another thread has answered.
void ProofSearch::LookBack() {
  const auto answered = [&](const Question* question) {
    return !graph_.Recall(*question).value_or(Standing{}).Open();
  };
  const auto first = std::ranges::find_if(line_, answered);
  if (first != line_.end()) useful_plies_ = first - line_.begin();
}

void ProofSearch::SeeFromHere(const Question& question, Branch& branch) {
  if (!branch.next.Open()) return;
  const auto same = [&](const Question* earlier) { return earlier->node == question.node; };
  if (branch.captured > 0) {
    branch.next = FromOutside(branch.next);
  } else if (on_line_[question.key % on_line_.size()] > 0 && std::ranges::any_of(line_, same)) {
    branch.next = graph_.Repeated(question);
  }
}

}  // namespace awari
