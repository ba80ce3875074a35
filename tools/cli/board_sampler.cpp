#include "cli/board_sampler.h"

#include <algorithm>

#include "awari/error.h"
#include "indexer/index.h"

namespace awari {
namespace {

// Whether sowing `pit` of the row `own` can lead to `board`, with `far` as the other row after the
// sowing, or as that row after a capture of `taken_pit` and perhaps of the pits before it.
bool SowingLeadsTo(Rules rules, const Board& board, Half own, int pit, Half far, int taken_pit) {
  const Half spread = kSpread[kDrops[pit][own[pit]].crossing.stones];
  if (own.Stones() + far.Stones() - spread.Stones() > kMaxStones) return false;
  if (Covers(far, spread)) {
    for (const Move& move : LegalMoves(rules, {own, far - spread})) {
      if (move.next == board) return true;
    }
  }
  if (taken_pit < 0 || far[taken_pit] != 0) return false;
  return SowingLeadsTo(rules, board, own, pit, far + Half::InPit(taken_pit, 2), taken_pit - 1) ||
         SowingLeadsTo(rules, board, own, pit, far + Half::InPit(taken_pit, 3), taken_pit - 1);
}

// The stones that the mover gains on the opponent within that many plies.
int ShortTermGain(Rules rules, const Board& board, int plies) {
  if (plies == 0) return 0;
  const MoveList moves = LegalMoves(rules, board);
  if (moves.empty()) return ValueWithoutMoves(board);
  int best = -kMaxStones;
  for (const Move& move : moves) {
    best = std::max(best, move.captured - ShortTermGain(rules, move.next, plies - 1));
  }
  return best;
}

}  // namespace

bool CanFollowAMove(Rules rules, const Board& board) {
  for (int pit = 0; pit < kRowPits; ++pit) {
    if (board.opponent[pit] != 0) continue;  // a move leaves its own pit empty
    for (int sown = 1; sown <= kMaxStones; ++sown) {
      const auto& [dropped, crossing] = kDrops[pit][sown];
      if (!Covers(board.opponent, dropped)) break;
      const Half own = board.opponent - dropped + Half::InPit(pit, sown);
      const int last_pit = crossing.lands ? (crossing.stones - 1) % kRowPits : -1;
      if (SowingLeadsTo(rules, board, own, pit, board.mover, last_pit)) return true;
    }
  }
  return false;
}

Position BoardSampler::Next() {
  constexpr int kMaxTries = 5000;
  for (int tries = 0; unused_.empty(); ++tries) {
    if (tries == kMaxTries) {
      throw Error(ErrorCode::kBadInput,
                  "play does not reach boards with that many stones. Ask for another count, or "
                  "for a range with --min-stones.");
    }
    if (source_ == SampleSource::kGames) {
      PlayGame();
    } else if (const std::optional<Board> board = DrawBoard()) {
      return {*board};
    }
  }
  const Position position = unused_.back();
  unused_.pop_back();
  return position;
}

// Not std::uniform_int_distribution, which differs from one standard library to the next.
std::uint64_t BoardSampler::Below(std::uint64_t bound) {
  const std::uint64_t uneven = (0 - bound) % bound;  // 2^64 modulo the bound
  std::uint64_t draw = random_();
  while (draw < uneven) draw = random_();
  return draw % bound;
}

std::optional<Board> BoardSampler::DrawBoard() {
  constexpr int kMaxDraws = 100;
  const int stones = fewest_stones_ + static_cast<int>(Below(most_stones_ - fewest_stones_ + 1));
  for (int draw = 0; draw < kMaxDraws; ++draw) {
    const Board board = BoardAt(stones, Below(BoardCount(stones)));
    if (source_ == SampleSource::kUniform || CanFollowAMove(rules_, board)) return board;
  }
  return std::nullopt;
}

void BoardSampler::PlayGame() {
  for (Game game(rules_); !game.Over(); game.Play(ChoosePit(game))) {
    const int stones = game.Current().board.Stones();
    if (stones < fewest_stones_) break;
    if (stones <= most_stones_) unused_.push_back(game.Current());
  }
  std::reverse(unused_.begin(), unused_.end());
}

// Plays one move in ten at random, and otherwise any that gains most within four plies. It uses
// neither the engine nor the tables, so that the games stay the same as those change.
int BoardSampler::ChoosePit(const Game& game) {
  const MoveList moves = game.Moves();
  if (Below(10) == 0) return moves[static_cast<int>(Below(moves.size()))].pit;
  MoveList best;
  int most = -kMaxStones;
  for (const Move& move : moves) {
    const int gain = move.captured - ShortTermGain(rules_, move.next, 3);
    if (gain > most) best = {};
    if (gain >= most) best.Add(move);
    most = std::max(most, gain);
  }
  return best[static_cast<int>(Below(best.size()))].pit;
}

}  // namespace awari
