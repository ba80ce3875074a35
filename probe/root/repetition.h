// What repetition is worth, and the positions of a game at which it would happen.
#pragma once

#include <cstddef>
#include <unordered_set>

#include "awari/board.h"
#include "awari/rules.h"
#include "probe/root/board_hash.h"
#include "probe/root/root.h"

namespace awari {

// For the player to move at a board that has occurred before.
constexpr int RepetitionValue(Rules rules, const Board& board) {
  return rules == Rules::kOware ? board.mover.Stones() - board.opponent.Stones() : 0;
}

// What either player can count on if play goes round in a circle that they do not control. A player
// who wants more must make progress.
constexpr int CircleValue(Rules rules, int stones) { return rules == Rules::kOware ? -stones : 0; }

// A position reached from the root. The same board with the other player to move is another one.
struct SearchNode {
  Board board;
  bool root_player = true;  // is to move

  constexpr SearchNode After(const Move& move) const { return {move.next, !root_player}; }
  constexpr bool operator==(const SearchNode&) const = default;
};

struct SearchNodeHash {
  std::size_t operator()(const SearchNode& node) const { return HashOf(node.board); }
};

// The positions that end the game if a line from the root meets them: those of the history, and the
// root itself. Without a history there are none, since the tables then hold as they stand.
class RepetitionSet {
 public:
  RepetitionSet(const Board& root, History history) : stones_(root.Stones()) {
    bool root_player = false;
    for (auto board = history.rbegin(); board != history.rend(); ++board) {
      if (board->Stones() != stones_) break;
      nodes_.insert({*board, root_player});
      root_player = !root_player;
    }
    if (!nodes_.empty()) nodes_.insert({root, true});
  }

  bool Contains(const SearchNode& node) const {
    return !nodes_.empty() && node.board.Stones() == stones_ && nodes_.contains(node);
  }
  const std::unordered_set<SearchNode, SearchNodeHash>& Nodes() const { return nodes_; }
  int Stones() const { return stones_; }

 private:
  int stones_;
  std::unordered_set<SearchNode, SearchNodeHash> nodes_;
};

}  // namespace awari
