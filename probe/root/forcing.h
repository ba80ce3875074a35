// Finds how fast one player, the attacker, can force a target that the tables promise.
//
// The attacker keeps to boards whose value is at least the target, and has arrived on reaching
//   - a capture or the end of the game that keeps the target;
//   - an earlier position whose repetition is worth the target; or
//   - a board whose value is above the target and above that of every earlier position in the way.
//     The lines that force such a value keep to boards that are as good, so nothing can block them.
// The distance is the plies that this takes against the best defence. It depends on the position
// alone, and every move of a shortest way lowers it, which is why fresh calls never go in a circle.
//
// Most distances are a few plies, but a few boards in a hundred reach a million others. So the
// search deepens a ply at a time, over a graph that remembers every lookup.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "probe/root/repetition.h"
#include "probe/root/root.h"

namespace awari {

class ForcingSearch {
 public:
  enum class Attacker { kRootPlayer, kOpponent };
  // Under oware the estimates show a way to play, though they prove nothing.
  enum class Values { kBounds, kEstimates };
  enum class Verdict { kForced, kImpossible, kUnknown };
  struct Way {
    Verdict verdict = Verdict::kUnknown;
    std::size_t start = 0;  // if forced
    int plies = 0;          // from that start
  };
  struct FirstMove {
    std::optional<int> pit;  // empty if any move of the defender's is as long
    int plies = 0;           // this one included
  };
  // Whether the attacker can force so much from a node, with the history in place. Empty ends the
  // search.
  using Oracle = std::function<std::optional<bool>(const SearchNode&, int target)>;

  // The same budget, with no more nodes than there is memory for boards.
  static Budget InBoards(const Budget& budget);

  // Keeps the references. Each search may take half of the budget's nodes that are left, so that
  // one that fails leaves room for a humbler target.
  ForcingSearch(const Tablebase& tables, const RepetitionSet& repetitions, Budget& budget,
                Attacker attacker, Values values = Values::kBounds);
  // With an oracle in place of the tables, for FromRoot alone.
  ForcingSearch(const Tablebase& tables, const RepetitionSet& repetitions, Budget& budget,
                Attacker attacker, Oracle oracle);

  // The most, up to the `promise` of the tables, that no earlier position can stand in the way of.
  int Unhindered(int promise);

  // `starts` are boards after quiet moves from the root. Which is nearest to the target; of equals,
  // the first? Impossible means from all of them, by keeping to boards that promise the target.
  Way Nearest(int target, std::span<const Board> starts);

  // Which is farthest, given that the target can be forced from each? A guess if the budget ends.
  std::size_t Farthest(int target, std::span<const Board> starts);

  // The attacker's shortest way or the defender's longest, given that the target is exactly what
  // the attacker can force from the root. Empty if the budget ends first.
  std::optional<FirstMove> FromRoot(const Board& root, int target);

  // The stones of the largest table that was wanted and is not there.
  std::optional<int> Missing() const { return missing_; }

 private:
  using NodeId = std::uint32_t;
  static constexpr NodeId kNoNode = UINT32_MAX;
  static constexpr int kNever = 0xffff;
  enum class Stage : std::uint8_t { kNew, kLookedUp, kExpanded };

  struct Node {
    SearchNode place;
    std::array<NodeId, kRowPits> next{};  // by quiet moves
    std::uint8_t moves = 0;
    Stage stage = Stage::kNew;
    std::uint16_t at_least = 0;  // bounds on the distance
    std::uint16_t at_most = kNever;

    std::span<const NodeId> Next() const { return {next.data(), moves}; }
  };

  // An earlier position. It is in the way of the targets above `worth`, up to `promise`.
  struct Obstacle {
    int worth;
    int promise;
  };

  bool Attacks(const SearchNode& place) const { return place.root_player == root_attacks_; }
  std::optional<int> LookUpPromise(const SearchNode& place);
  int Promise(const SearchNode& place) {
    return LookUpPromise(place).value_or(-place.board.Stones());
  }
  bool Reaches(const SearchNode& place, int target);
  int Compare(const SearchNode& place);
  bool EndsTheGame(const SearchNode& place) const;
  int WorthOfRepeating(const SearchNode& place) const;
  std::optional<int> HighestObstacle(int target);

  std::vector<NodeId> Begin(int target, std::span<const Board> starts);
  NodeId& SlotOf(const SearchNode& place);
  NodeId NodeOf(const SearchNode& place);
  void LookUp(Node& node);
  void Expand(NodeId id);
  bool Within(NodeId id, int plies);
  void TakeBoundsFromNext(Node& node) const;
  void MarkDeadEnds();
  void Spend(int work);

  const Tablebase& tables_;
  const RepetitionSet& repetitions_;
  Budget& budget_;
  Rules rules_;
  bool root_attacks_;
  Values values_;
  Oracle oracle_;
  std::optional<std::vector<Obstacle>> obstacles_;  // looked up on first need
  std::optional<int> missing_;

  std::optional<int> target_;  // of the graph
  int ceiling_ = 0;            // a board that promises more is an arrival
  std::vector<Node> nodes_;
  std::vector<NodeId> slots_;  // a hash table of the nodes, open and at most half full

  std::uint64_t reserve_ = 0;  // the boards of the budget that are not this search's to take
  BudgetMeter clock_;
  bool gave_up_ = false;
};

}  // namespace awari
