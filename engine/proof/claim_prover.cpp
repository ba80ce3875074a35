#include "engine/proof/claim_prover.h"

#include <algorithm>
#include <bit>
#include <deque>
#include <future>
#include <memory>
#include <utility>

#include "probe/root/board_hash.h"

namespace awari {
namespace {

// Of the memory, the table takes a half, and the checker and the cycles a quarter each.
constexpr std::size_t kPartsOfTable = 2;
constexpr std::size_t kPartsOfOthers = 4;

// The nodes of one thread in a round. Fewer do not repay starting it.
constexpr std::uint64_t kShortestRound = 1 << 11;
constexpr std::uint64_t kLongestRound = 1 << 20;

}  // namespace

ClaimProver::ClaimProver(const Tablebase& tables, int threads, std::size_t bytes)
    : tables_(tables), threads_(threads), bytes_(bytes), table_(bytes / kPartsOfTable) {}

void ClaimProver::MoveTo(const Board& root, History history, std::function<void()> on_round) {
  on_round_ = std::move(on_round);
  checker_.MoveTo(scope_.emplace(tables_, root, history));
  history_key_ = 0;
  nodes_ = 0;
  // Then the history is all that there is to prove.
  if (tables_.Has(root.Stones())) HeedHistory();
}

// Returns whether that is a change.
bool ClaimProver::HeedHistory() {
  if (history_key_ != 0) return false;
  for (const SearchNode& node : scope_->repetitions.Nodes()) {
    history_key_ += Scramble(HashOf(node.board) + (node.root_player ? 1 : 0));
  }
  return history_key_ != 0;
}

ProofGraph ClaimProver::GraphFor(const Claim& claim) {
  return {*scope_, table_, claim.by_root_player, history_key_};
}

Decision ClaimProver::Decide(const Claim& claim, Budget& budget, std::uint64_t search_nodes) {
  for (;;) {
    const Standing standing = Search(claim, budget, search_nodes);
    if (standing.Open()) return {};
    const bool holds = (standing.answer == Standing::Answer::kYes) == claim.ClaimantMoves();
    if (!holds && scope_->rules == Rules::kOware) {
      if (HeedHistory()) continue;  // an earlier position may be an ending that helps
      return {Decision::Outcome::kUnprovable};
    }
    const Check check = CheckProof(holds ? claim : claim.Opposite(), budget);
    if (check.outcome == Check::Outcome::kAccepted) {
      return {holds ? Decision::Outcome::kProved : Decision::Outcome::kRefuted, check.pit,
              check.plies};
    }
    if (check.outcome == Check::Outcome::kOutOfBudget || budget.Spent()) return {};
    Repair(check.fault);
  }
}

// In rounds, between which the table may grow.
Standing ClaimProver::Search(const Claim& claim, Budget& budget, std::uint64_t& search_nodes) {
  for (bool first = true;; first = false) {
    // A node adds an entry at most.
    const std::uint64_t nodes = std::min({budget.nodes, search_nodes, table_.MakeRoom(),
                                          first ? kShortestRound : kLongestRound * threads_});
    const auto threads =
        static_cast<int>(std::clamp<std::uint64_t>(nodes / kShortestRound, 1, threads_));
    const std::uint64_t nodes_before = nodes_;
    const std::uint64_t key_before = history_key_;
    const Standing standing = SearchTogether(claim, budget.AtMost(nodes), threads);
    budget.Spend(nodes_ - nodes_before);
    search_nodes -= std::min(search_nodes, nodes_ - nodes_before);
    if (on_round_) on_round_();
    if (!standing.Open() && history_key_ == key_before) return standing;
    if (budget.Spent() || search_nodes == 0) return {};
  }
}

// The first thread to finish, or to run out, stops the others.
Standing ClaimProver::SearchTogether(const Claim& claim, const Budget& budget, int threads) {
  const ProofGraph graph = GraphFor(claim);
  const Question question = graph.QuestionOf(claim);
  std::atomic<bool> done = false;
  std::deque<ProofSearch> searches;
  Budget each{budget.deadline, budget.nodes / threads + 1, bytes_ / kPartsOfOthers / threads};
  for (int thread = 0; thread < threads; ++thread) {
    searches.emplace_back(graph, each, threads > 1 ? &occupancy_ : nullptr, &done);
  }
  const auto run = [&](ProofSearch& search) {
    const auto set = [](std::atomic<bool>* flag) { *flag = true; };
    const std::unique_ptr<std::atomic<bool>, decltype(set)> at_end(&done, set);
    return search.Run(question);
  };
  std::vector<std::future<Standing>> helpers;
  for (int thread = 1; thread < threads && !done; ++thread) {
    helpers.push_back(std::async(std::launch::async, run, std::ref(searches[thread])));
  }
  Standing standing = run(searches.front());
  for (std::future<Standing>& helper : helpers) {
    if (const Standing found = helper.get(); standing.Open()) standing = found;
  }
  for (const ProofSearch& search : searches) {
    nodes_ += search.Nodes();
    table_.CountAdded(search.Graph().Added());
    if (search.Graph().MetHistory()) HeedHistory();
  }
  return standing;
}

// A move that the table has lost is searched for again.
Check ClaimProver::CheckProof(const Claim& claim, Budget& budget) {
  const auto strategy = [&](const Claim& step) -> std::optional<int> {
    const ProofGraph graph = GraphFor(step);
    std::optional<Standing> standing = graph.Recall(graph.QuestionOf(step));
    std::uint64_t search_nodes = kAnyNodes;
    if (!standing || standing->Open()) standing = Search(step, budget, search_nodes);
    if (standing->answer != Standing::Answer::kYes) return std::nullopt;
    return std::countr_zero(standing->pits);
  };
  Budget own = budget;
  own.bytes = bytes_ / kPartsOfOthers;
  Check check = checker_.Run(claim, strategy, own);
  nodes_ += check.nodes;
  budget.Spend(check.nodes);
  return check;
}

// Either the history is in the way, or a lost entry has been proved again by way of itself.
void ClaimProver::Repair(const std::vector<Claim>& fault) {
  if (HeedHistory()) return;
  for (const Claim& claim : fault) table_.Erase(GraphFor(claim).QuestionOf(claim).key);
}

}  // namespace awari
