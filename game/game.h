// A game in progress: the moves so far, the stores, and the endings that a board alone cannot show.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "awari/rules.h"
#include "game/moves.h"
#include "game/position.h"

namespace awari {

enum class Ending : std::uint8_t {
  kNone,        // play goes on
  kNoMove,      // each player takes their own row
  kRepetition,  // oware: each takes their own row; otherwise what is left is split evenly
  kMajority,  // zodi and oware: a store holds over half of all stones; the rest stay where they are
};

// What a store must hold over half of. The two differ in a game of fewer than 48 stones.
enum class Majority : std::uint8_t { kOfStonesInPlay, kOfFullGame };

// Stones won. An odd stone that is split counts a half each.
using Score = BySide<double>;

// One player's move, as it was or would be played.
struct Ply {
  Side side = Side::kSouth;
  int pit = 0;
  int sown = 0;
  int captured = 0;

  constexpr char Letter() const { return PitLetter(side, pit); }
  // The pit among all twelve: A to F, then a to f, as 0 to 11.
  constexpr int Origin() const { return pit + (side == Side::kSouth ? 0 : kRowPits); }
  constexpr bool operator==(const Ply&) const = default;
};

constexpr Ply PlyOf(const Position& position, const Move& move) {
  return {position.side, move.pit, position.board.mover[move.pit], move.captured};
}

// Where each stone of a move falls, in order, numbered as its Origin is.
std::vector<int> SownPits(const Ply& ply);

class Game {
 public:
  explicit Game(Rules rules, const Position& start = StartPosition(),
                Majority majority = Majority::kOfStonesInPlay);

  Rules GetRules() const { return rules_; }
  const Position& Start() const { return start_; }
  // At an ending, this is the position before any sweep of the stones that are left.
  Position Current() const;
  const std::vector<Ply>& Plies() const { return plies_; }

  // The boards before the current one that could still recur, oldest first, each as its own mover
  // saw it. So the last is the opponent's, and the movers alternate. Valid until the next move.
  // A repetition empties it, so that it never holds the current position.
  std::span<const Board> History() const;

  Ending GetEnding() const { return turns_.back().ending; }
  bool Over() const { return GetEnding() != Ending::kNone; }
  // The stores, with what the ending awards once the game is over. Where the stores are unknown,
  // only what was won since the start.
  Score GetScore() const;
  // What the ending awards to the player to move, minus what it awards to the other.
  int EndingValue() const;

  // The legal moves; none once the game is over.
  MoveList Moves() const;
  // Empty if the player to move may sow that pit of theirs (0 to 5). Otherwise a sentence for them.
  std::optional<std::string> WhyIllegal(int pit) const;

  // Throws Error(kBadInput) with the reason if the move is illegal.
  Ply Play(int pit);
  // The same, but goes on through a repetition or a majority, as people sometimes do.
  Ply PlayOn(int pit);
  // Takes back one ply. Returns false at the start.
  bool Undo();

 private:
  struct Turn {
    Stores won;                 // as GetScore, without the ending
    std::size_t quiet_since;    // the first board with this many stones
    std::size_t history_since;  // the same, or the last repetition if that is later
    Ending ending = Ending::kNone;
  };

  Side Mover() const;
  Ending FindEnding() const;
  Score Sweep() const;
  std::optional<std::string> WhyNotOnThisBoard(int pit) const;

  Rules rules_;
  Majority majority_;
  Position start_;
  std::vector<Ply> plies_;
  // One of each for the start and for every ply. Apart, so that History needs no copy.
  std::vector<Board> boards_;
  std::vector<Turn> turns_;
};

}  // namespace awari
