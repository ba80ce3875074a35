// Random boards for training and testing. Only integer arithmetic and std::mt19937_64, whose
// output the standard fixes, go into them, so a seed gives the same boards on every platform.
#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <vector>

#include "game/game.h"

namespace awari {

enum class SampleSource : std::uint8_t {
  kUniform,    // any board
  kAfterMove,  // a board that some legal move leads to
  kGames,      // the positions of games from the start, between two modest players
};

// Whether a legal move from some board of at most kMaxStones leads to this one.
bool CanFollowAMove(Rules rules, const Board& board);

class BoardSampler {
 public:
  BoardSampler(Rules rules, SampleSource source, int fewest_stones, int most_stones,
               std::uint64_t seed)
      : rules_(rules),
        source_(source),
        fewest_stones_(fewest_stones),
        most_stones_(most_stones),
        random_(seed) {}

  // Only positions of games have stores. Otherwise each count of stones is as likely as any other,
  // and so is each board with that count. Throws Error(kBadInput) if there are none to be had.
  Position Next();

 private:
  std::uint64_t Below(std::uint64_t bound);
  std::optional<Board> DrawBoard();
  void PlayGame();
  int ChoosePit(const Game& game);

  Rules rules_;
  SampleSource source_;
  int fewest_stones_;
  int most_stones_;
  std::mt19937_64 random_;
  std::vector<Position> unused_;  // of the last game, the latest first
};

}  // namespace awari
