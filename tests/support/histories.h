// Games with a history, and what they are truly worth.
#pragma once

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "engine/random_boards.h"
#include "game/game.h"
#include "probe/root/root.h"

namespace awari {

// A game that has gone on for some plies with no capture, and is not over.
inline Game QuietGame(Rules rules, int stones, int plies, Random& random) {
  Game game(rules, {RandomBoard(rules, stones, random)});
  for (int tries = 0; tries < 4 * plies && std::ssize(game.Plies()) < plies; ++tries) {
    const Ply ply = game.Play(RandomMove(game.Moves(), random).pit);
    if (ply.captured > 0 || game.Over()) game.Undo();
  }
  return game;
}

// Every position with the game's number of stones, solved by iteration with the game's positions as
// endings. Under oware, whatever goes on for ever counts against the bound in question.
class SolutionWithHistory {
 public:
  SolutionWithHistory(const Tablebase& tables, const Board& root, History history)
      : tables_(tables) {
    const int stones = root.Stones();
    const bool oware = tables.GetRules() == Rules::kOware;
    std::vector<std::array<bool, 2>> ending(BoardCount(stones));
    bounds_.assign(BoardCount(stones), {oware ? Bounds::Of(-stones, stones, 0) : Bounds(),
                                        oware ? Bounds::Of(-stones, stones, 0) : Bounds()});
    std::vector<Board> boards(history.begin(), history.end());
    boards.push_back(root);
    for (int side = 0; !boards.empty(); boards.pop_back(), side = 1 - side) {
      const Board board = boards.back();
      ending[BoardIndex(board)][side] = true;
      bounds_[BoardIndex(board)][side] =
          Bounds::Exactly(oware ? board.mover.Stones() - board.opponent.Stones() : 0);
    }
    for (bool changed = true; changed;) {
      changed = false;
      Board board = BoardAt(stones, 0);
      do {
        for (const int side : {0, 1}) {
          if (ending[BoardIndex(board)][side]) continue;
          const Bounds best = OfBestMove(board, side);
          changed = std::exchange(bounds_[BoardIndex(board)][side], best) != best || changed;
        }
      } while (NextBoard(board));
    }
  }

  // Side 0 is the player to move in the game.
  Bounds OfMove(const Move& move, int side = 0) const {
    return Bounds::OfMove(move.captured, move.captured > 0
                                             ? tables_.Probe(move.next).value()
                                             : bounds_[BoardIndex(move.next)][1 - side]);
  }

  Bounds OfBestMove(const Board& board, int side = 0) const {
    const MoveList moves = LegalMoves(tables_.GetRules(), board);
    if (moves.empty()) return Bounds::Exactly(ValueWithoutMoves(board));
    Bounds best = Bounds::Of(-kMaxStones, -kMaxStones, 0);
    for (const Move& move : moves) {
      const Bounds bounds = OfMove(move, side);
      best = Bounds::Of(std::max(best.lower, bounds.lower), std::max(best.upper, bounds.upper), 0);
    }
    return best;
  }

 private:
  const Tablebase& tables_;
  std::vector<std::array<Bounds, 2>> bounds_;
};

}  // namespace awari
