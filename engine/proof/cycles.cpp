#include "engine/proof/cycles.h"

#include <algorithm>
#include <deque>
#include <queue>
#include <tuple>
#include <vector>

#include "engine/proof/node_map.h"

namespace awari {
namespace {

class CycleResolver {
 public:
  CycleResolver(ProofGraph& graph, std::size_t bytes, BudgetMeter& meter)
      : graph_(graph), most_nodes_(bytes / kBytesANode), meter_(meter) {}

  std::optional<Standing> Resolve(const Question& entry) {
    Add(entry, graph_.Recall(entry).value_or(Standing{}));
    if (!nodes_.front().standing.Open()) return nodes_.front().standing;
    for (Index index = 0; index < nodes_.size() && !meter_.Spent(); ++index) Explore(index);
    for (Index index = 0; index < nodes_.size() && !meter_.Spent(); ++index) Offer(index);
    while (!queue_.empty() && !meter_.Spent()) {
      const Index index = std::get<Index>(queue_.top());
      queue_.pop();
      if (!nodes_[index].reached) Reach(index);
    }
    if (meter_.Spent()) return std::nullopt;
    for (Node& node : nodes_) {
      if (!node.reached) Hold(node);
    }
    return nodes_.front().standing;
  }

 private:
  using Index = std::uint32_t;
  static constexpr Index kNone = UINT32_MAX;

  struct Node {
    Question question;
    Standing standing;
    std::array<Branch, kRowPits> branches;
    std::uint8_t size = 0;
    bool reached = false;
    Index first_link = kNone;
  };

  // A move to a node, in that node's list.
  struct Link {
    Index from;
    std::uint8_t branch;
    Index next;
  };

  // The pressing player's effort and, where that is none, the plies.
  using Offered = std::tuple<float, std::uint8_t, Index>;

  static constexpr std::size_t kBytesANode = sizeof(Node) + NodeMap<Index>::kBytesAnEntry +
                                             kRowPits * (sizeof(Link) + sizeof(Offered)) / 2;

  // Indices are kept plus 1, so that 0 is a node that is not there.
  Index& PlaceOf(const SearchNode& node) { return places_[ExactKey(node.board, node.root_player)]; }

  void Add(const Question& question, const Standing& standing) {
    nodes_.push_back({question, standing});
    PlaceOf(question.node) = nodes_.size();
  }

  void Explore(Index index) {
    meter_.CountNode();
    Node& node = nodes_[index];
    Branches branches;
    graph_.Expand(node.question, node.standing, branches);
    for (; node.size < branches.size; ++node.size) {
      const Question& next = branches.questions[node.size];
      Branch& branch = node.branches[node.size] = branches.moves[node.size];
      const bool searched = branch.captured == 0 && branch.next.Open() && branch.next.work > 0;
      if (searched && nodes_.size() < most_nodes_ && PlaceOf(next.node) == 0)
        Add(next, branch.next);
      if (searched && PlaceOf(next.node) != 0) {
        Index& first_link = nodes_[PlaceOf(next.node) - 1].first_link;
        links_.push_back({index, node.size, first_link});
        first_link = links_.size() - 1;
        branch.next = graph_.Repeated(next);
      } else {
        branch.next = FromOutside(branch.next);
      }
    }
  }

  static Standing Weigh(const Node& node) {
    Standing standing = Combine(node.standing, {node.branches.data(), node.size});
    standing.work = node.standing.work;
    return standing;
  }

  void Offer(Index index) {
    const Node& node = nodes_[index];
    if (node.reached) return;
    const Standing standing = Weigh(node);
    const float effort = graph_.MoverPresses(node.question) ? standing.prove : standing.refute;
    if (effort != kNoWay) queue_.emplace(effort, standing.plies, index);
  }

  void Reach(Index index) {
    meter_.CountWork(1);
    Node& node = nodes_[index];
    node.reached = true;
    node.standing = Weigh(node);
    graph_.Record(node.question, node.standing);
    for (Index at = node.first_link; at != kNone; at = links_[at].next) {
      nodes_[links_[at].from].branches[links_[at].branch].next = node.standing;
      Offer(links_[at].from);
    }
  }

  // Any move that the pressing player's effort has not reached will do.
  void Hold(Node& node) {
    Standing held = Weigh(node);
    if (held.Open() && graph_.MoverPresses(node.question)) {
      held = Standing::No(node.question.need - 1);
    } else if (held.Open()) {
      const auto stays = [](const Branch& branch) { return branch.next.refute == 0; };
      held = Standing::Yes(node.question.need);
      held.pits = 1 << std::find_if(node.branches.begin(), node.branches.end(), stays)->pit;
    }
    held.work = node.standing.work;
    graph_.Record(node.question, node.standing = held);
  }

  ProofGraph& graph_;
  std::size_t most_nodes_;
  BudgetMeter& meter_;
  std::deque<Node> nodes_;
  std::deque<Link> links_;
  NodeMap<Index> places_;
  std::priority_queue<Offered, std::vector<Offered>, std::greater<>> queue_;
};

}  // namespace

std::optional<Standing> ResolveCycles(ProofGraph& graph, const Question& entry, std::size_t bytes,
                                      BudgetMeter& meter) {
  return CycleResolver(graph, bytes, meter).Resolve(entry);
}

}  // namespace awari
