#include "probe/root/forcing.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "probe/root/board_hash.h"

namespace awari {
namespace {

// Bounds the recursion. The longest distance seen is 111 plies.
constexpr int kMaxForcingPlies = 500;

constexpr int kPliesBetweenMarkings = 12;
constexpr std::size_t kFirstSlots = 256;

// The way may lead through that table, and then no amount of searching finds it.
constexpr std::uint64_t kBoardsWithATableMissing = 1 << 15;

constexpr std::uint64_t kMostBoards = 1 << 21;
constexpr std::size_t kBytesABoard = 100;

}  // namespace

Budget ForcingSearch::InBoards(const Budget& budget) {
  return budget.AtMost(std::min<std::uint64_t>(kMostBoards, budget.bytes / kBytesABoard));
}

ForcingSearch::ForcingSearch(const Tablebase& tables, const RepetitionSet& repetitions,
                             Budget& budget, Attacker attacker, Values values)
    : tables_(tables),
      repetitions_(repetitions),
      budget_(budget),
      rules_(tables.GetRules()),
      root_attacks_(attacker == Attacker::kRootPlayer),
      values_(values) {}

// The oracle's answers allow for the history, so nothing is in their way.
ForcingSearch::ForcingSearch(const Tablebase& tables, const RepetitionSet& repetitions,
                             Budget& budget, Attacker attacker, Oracle oracle)
    : ForcingSearch(tables, repetitions, budget, attacker) {
  oracle_ = std::move(oracle);
  obstacles_.emplace();
}

bool ForcingSearch::Reaches(const SearchNode& place, int target) {
  if (!oracle_) return Promise(place) >= target;
  const std::optional<bool> reaches = gave_up_ ? std::nullopt : oracle_(place, target);
  gave_up_ |= !reaches;
  return reaches.value_or(false);
}

// A number that lies as the promise does: below the target, above the ceiling, or between. Coming
// from a board that is worth just the target, only the mover before can have lost something, so one
// question to the oracle settles it.
int ForcingSearch::Compare(const SearchNode& place) {
  if (!oracle_) return Promise(place);
  const int doubtful = *target_ + (Attacks(place) ? 1 : 0);
  return Reaches(place, doubtful) ? doubtful : doubtful - 1;
}

bool ForcingSearch::EndsTheGame(const SearchNode& place) const {
  return repetitions_.Contains(place) || LegalMoves(rules_, place.board).empty();
}

// What the tables say that the attacker can force.
std::optional<int> ForcingSearch::LookUpPromise(const SearchNode& place) {
  Spend(BudgetMeter::kWorkOfLookup);
  const std::optional<int> value = values_ == Values::kEstimates
                                       ? tables_.ProbeEstimate(place.board)
                                   : Attacks(place) ? tables_.ProbeLower(place.board)
                                                    : tables_.ProbeUpper(place.board);
  if (value) return Attacks(place) ? *value : -*value;
  missing_ = std::max(missing_.value_or(0), tables_.MissingFor(place.board));
  budget_ = budget_.AtMost(kBoardsWithATableMissing);
  reserve_ = std::min(reserve_, kBoardsWithATableMissing / 2);
  return std::nullopt;
}

int ForcingSearch::WorthOfRepeating(const SearchNode& place) const {
  const int value = RepetitionValue(rules_, place.board);
  return Attacks(place) ? value : -value;
}

// The best promise among the earlier positions that are in the way of the target.
std::optional<int> ForcingSearch::HighestObstacle(int target) {
  if (!obstacles_) {
    obstacles_.emplace();
    for (const SearchNode& place : repetitions_.Nodes()) {
      // Without its table, it may be in the way of anything.
      obstacles_->push_back(
          {WorthOfRepeating(place), LookUpPromise(place).value_or(repetitions_.Stones())});
    }
  }
  std::optional<int> highest;
  for (const auto& [worth, promise] : *obstacles_) {
    if (worth < target && target <= promise) highest = std::max(highest.value_or(promise), promise);
  }
  return highest;
}

int ForcingSearch::Unhindered(int promise) {
  while (promise > CircleValue(rules_, repetitions_.Stones()) && HighestObstacle(promise))
    --promise;
  return promise;
}

ForcingSearch::Way ForcingSearch::Nearest(int target, std::span<const Board> starts) {
  const std::vector<NodeId> ids = Begin(target, starts);
  const bool hindered = HighestObstacle(target).has_value();
  const auto dead = [&](NodeId id) { return nodes_[id].at_least == kNever; };
  for (int plies = 0; plies <= kMaxForcingPlies; ++plies) {
    for (std::size_t start = 0; start < ids.size(); ++start) {
      if (Within(ids[start], plies)) return {Verdict::kForced, start, plies};
      if (gave_up_) return {};
    }
    // Deepening alone would follow the defender round a circle for ever.
    if ((hindered || missing_) && (plies + 1) % kPliesBetweenMarkings == 0) MarkDeadEnds();
    if (std::ranges::all_of(ids, dead))
      return {missing_ ? Verdict::kUnknown : Verdict::kImpossible};
  }
  return {};
}

std::size_t ForcingSearch::Farthest(int target, std::span<const Board> starts) {
  const std::vector<NodeId> ids = Begin(target, starts);
  std::vector<std::size_t> farther(ids.size());
  std::iota(farther.begin(), farther.end(), 0);
  for (int plies = 0; plies <= kMaxForcingPlies && farther.size() > 1; ++plies) {
    const std::size_t first = farther.front();
    std::erase_if(farther, [&](std::size_t start) { return Within(ids[start], plies); });
    if (farther.empty()) return first;
    if (gave_up_ || missing_) break;
  }
  return farther.front();
}

std::optional<ForcingSearch::FirstMove> ForcingSearch::FromRoot(const Board& root, int target) {
  Begin(target, {});
  std::vector<Board> starts;
  std::vector<int> pits;
  for (const Move& move : LegalMoves(rules_, root)) {
    if (move.captured == 0) {
      starts.push_back(move.next);
      pits.push_back(move.pit);
    } else if (root_attacks_ && Reaches({move.next, false}, target - move.captured)) {
      return FirstMove{move.pit, 1};
    }
  }
  const auto nearest = [&](std::size_t first, std::size_t count) -> std::optional<FirstMove> {
    const Way way = Nearest(target, std::span(starts).subspan(first, count));
    if (way.verdict != Verdict::kForced || gave_up_) return std::nullopt;
    return FirstMove{pits[first + way.start], way.plies + 1};
  };
  if (root_attacks_) return gave_up_ ? std::nullopt : nearest(0, starts.size());
  FirstMove longest{.plies = 1};
  for (std::size_t start = 0; start < starts.size(); ++start) {
    const std::optional<FirstMove> way = nearest(start, 1);
    if (!way) return std::nullopt;
    if (way->plies > longest.plies) longest = *way;
  }
  return longest;
}

std::vector<ForcingSearch::NodeId> ForcingSearch::Begin(int target, std::span<const Board> starts) {
  if (target_ != target) {
    target_ = target;
    ceiling_ = HighestObstacle(target).value_or(target);
    nodes_.clear();
    slots_.clear();
  }
  reserve_ = budget_.nodes / 2;
  clock_.Limit({budget_.deadline});
  gave_up_ = clock_.Spent();
  std::vector<NodeId> ids;
  ids.reserve(starts.size());
  for (const Board& board : starts) ids.push_back(NodeOf({board, false}));
  return ids;
}

ForcingSearch::NodeId& ForcingSearch::SlotOf(const SearchNode& place) {
  for (std::uint64_t at = HashOf(place.board);; ++at) {
    NodeId& slot = slots_[at & (slots_.size() - 1)];
    if (slot == kNoNode || nodes_[slot].place == place) return slot;
  }
}

ForcingSearch::NodeId ForcingSearch::NodeOf(const SearchNode& place) {
  if (2 * nodes_.size() >= slots_.size()) {
    slots_.assign(std::max(4 * slots_.size(), kFirstSlots), kNoNode);
    for (NodeId id = 0; id < nodes_.size(); ++id) SlotOf(nodes_[id].place) = id;
  }
  NodeId& slot = SlotOf(place);
  if (slot != kNoNode) return slot;
  if (budget_.nodes > reserve_) {
    --budget_.nodes;
  } else {
    gave_up_ = true;
  }
  nodes_.push_back({place});
  return slot = static_cast<NodeId>(nodes_.size() - 1);
}

void ForcingSearch::LookUp(Node& node) {
  node.stage = Stage::kLookedUp;
  const bool repeats = repetitions_.Contains(node.place);
  const int value = repeats ? WorthOfRepeating(node.place) : Compare(node.place);
  if (value < target_) {
    node.at_least = kNever;
  } else if (value > ceiling_ || EndsTheGame(node.place)) {
    node.at_most = 0;
  } else {
    node.at_least = 1;
  }
}

void ForcingSearch::Expand(NodeId id) {
  Node node = nodes_[id];  // a copy, since new nodes move the others
  node.stage = Stage::kExpanded;
  const MoveList moves = LegalMoves(rules_, node.place.board);
  // The defender's captures need no look: the board's promise already allows for them.
  const auto arrives = [&](const Move& move) {
    return move.captured > 0 && Reaches(node.place.After(move), *target_ - move.captured);
  };
  if (Attacks(node.place) && std::ranges::any_of(moves, arrives)) {
    node.at_most = 1;
  } else {
    for (const Move& move : moves) {
      if (move.captured == 0) node.next[node.moves++] = NodeOf(node.place.After(move));
    }
    TakeBoundsFromNext(node);
  }
  nodes_[id] = node;
}

bool ForcingSearch::Within(NodeId id, int plies) {
  const auto open = [&] {
    return nodes_[id].at_least <= plies && plies < nodes_[id].at_most && !gave_up_;
  };
  // The attacker's own quiet move betters nothing, which saves the oracle most of its questions.
  if (oracle_ && open() && plies == 0 && !Attacks(nodes_[id].place) &&
      !EndsTheGame(nodes_[id].place)) {
    nodes_[id].at_least = 1;
  }
  if (open() && nodes_[id].stage == Stage::kNew) LookUp(nodes_[id]);
  if (open() && nodes_[id].stage == Stage::kLookedUp) Expand(id);
  if (open()) TakeBoundsFromNext(nodes_[id]);  // other lines may have settled it
  if (open()) {
    Spend(1);
    const Node node = nodes_[id];
    for (const NodeId next : node.Next()) {
      if (Within(next, plies - 1) == Attacks(node.place)) break;
    }
    TakeBoundsFromNext(nodes_[id]);
  }
  return nodes_[id].at_most <= plies;
}

// The attacker goes to the nearest of the next nodes and the defender to the farthest. That holds
// for both bounds, however little is known, so a search that is cut short leaves them true.
void ForcingSearch::TakeBoundsFromNext(Node& node) const {
  const bool attacks = Attacks(node.place);
  const auto choose = [&](int a, int b) { return attacks ? std::min(a, b) : std::max(a, b); };
  int at_least = attacks ? kNever : 0;
  int at_most = at_least;
  for (const NodeId next : node.Next()) {
    at_least = choose(at_least, nodes_[next].at_least);
    at_most = choose(at_most, nodes_[next].at_most);
  }
  // Round a circle the lower bound grows without end, and must not pass for a proof of "never".
  at_least = at_least == kNever ? kNever : std::min(at_least + 1, kMaxForcingPlies + 1);
  node.at_least = std::max<int>(node.at_least, at_least);
  node.at_most = std::min<int>(node.at_most, at_most + 1);
}

// Finds the nodes from which the attacker cannot even force a way out of the explored graph.
void ForcingSearch::MarkDeadEnds() {
  std::vector<bool> alive(nodes_.size());
  const auto is_alive = [&](NodeId id) -> bool { return alive[id]; };
  for (bool grew = true; grew;) {
    if (budget_.deadline.Passed()) return;
    grew = false;
    // Newest first, since a node is mostly older than those that it leads to.
    for (std::size_t id = nodes_.size(); id-- > 0;) {
      const Node& node = nodes_[id];
      if (alive[id] || node.at_least == kNever) continue;
      if (node.stage != Stage::kExpanded || node.at_most != kNever ||
          (Attacks(node.place) ? std::ranges::any_of(node.Next(), is_alive)
                               : std::ranges::all_of(node.Next(), is_alive))) {
        alive[id] = true;
        grew = true;
      }
    }
  }
  for (std::size_t id = 0; id < nodes_.size(); ++id) {
    if (!alive[id]) nodes_[id].at_least = kNever;
  }
}

void ForcingSearch::Spend(int work) {
  clock_.CountWork(work);
  if (clock_.Spent()) gave_up_ = true;
}

}  // namespace awari
