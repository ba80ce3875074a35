#include "game/game.h"

#include <algorithm>

#include "awari/error.h"

namespace awari {

std::vector<int> SownPits(const Ply& ply) {
  const int origin = ply.Origin();
  std::vector<int> pits;
  for (int at = origin; std::ssize(pits) < ply.sown;) pits.push_back(at = NextSownPit(origin, at));
  return pits;
}

Game::Game(Rules rules, const Position& start, Majority majority)
    : rules_(rules),
      majority_(majority),
      start_(start),
      boards_{start.board},
      turns_{{.won = start.stores.value_or(Stores{}), .quiet_since = 0, .history_since = 0}} {
  turns_.back().ending = FindEnding();
}

Side Game::Mover() const { return plies_.size() % 2 == 0 ? start_.side : Other(start_.side); }

Position Game::Current() const {
  return {boards_.back(), Mover(), start_.stores ? std::optional(turns_.back().won) : std::nullopt};
}

std::span<const Board> Game::History() const {
  return std::span(boards_).first(plies_.size()).subspan(turns_.back().history_since);
}

Ending Game::FindEnding() const {
  const Board& board = boards_.back();
  const Turn& turn = turns_.back();
  if (start_.stores && rules_ != Rules::kAwari) {
    const int all_stones = majority_ == Majority::kOfFullGame
                               ? kMaxStones
                               : board.Stones() + turn.won.south + turn.won.north;
    if (2 * std::max(turn.won.south, turn.won.north) > all_stones) return Ending::kMajority;
  }
  if (LegalMoves(rules_, board).empty()) return Ending::kNoMove;
  // Every second board has the same mover.
  for (std::size_t later = plies_.size(); later >= turn.quiet_since + 2; later -= 2) {
    if (boards_[later - 2] == board) return Ending::kRepetition;
  }
  return Ending::kNone;
}

Score Game::Sweep() const {
  const Ending ending = GetEnding();
  if (ending == Ending::kNone || ending == Ending::kMajority) return {};
  const Position last = Current();
  if (ending == Ending::kRepetition && rules_ != Rules::kOware) {
    const double half = last.board.Stones() / 2.0;
    return {half, half};
  }
  return {static_cast<double>(last.Row(Side::kSouth).Stones()),
          static_cast<double>(last.Row(Side::kNorth).Stones())};
}

Score Game::GetScore() const {
  const Score sweep = Sweep();
  return {turns_.back().won.south + sweep.south, turns_.back().won.north + sweep.north};
}

int Game::EndingValue() const { return static_cast<int>(Sweep().LeadOf(Mover())); }

MoveList Game::Moves() const { return Over() ? MoveList{} : LegalMoves(rules_, boards_.back()); }

std::optional<std::string> Game::WhyIllegal(int pit) const {
  if (GetEnding() == Ending::kRepetition) return "The game is over: the position has repeated.";
  if (GetEnding() == Ending::kMajority) {
    return "The game is over: a player has more than half of the stones.";
  }
  return WhyNotOnThisBoard(pit);
}

std::optional<std::string> Game::WhyNotOnThisBoard(int pit) const {
  const Board& board = boards_.back();
  const std::string mover(SideName(Mover()));
  const MoveList moves = LegalMoves(rules_, board);
  if (moves.empty()) return "The game is over: " + mover + " has no legal move.";
  if (pit < 0 || pit >= kRowPits) return "There is no such pit.";
  if (std::ranges::any_of(moves, [&](const Move& move) { return move.pit == pit; })) return {};

  const std::string name = std::string("Pit ") + PitLetter(Mover(), pit);
  const std::string opponent(SideName(Other(Mover())));
  if (board.mover[pit] == 0) return name + " is empty.";
  if (awari::Play(rules_, board, pit).captured == 0) {
    return name + " does not reach " + opponent + "'s empty row, and " + mover + " must feed it.";
  }
  return name + " would capture all of " + opponent + "'s stones, and another move leaves some.";
}

Ply Game::Play(int pit) {
  if (const auto reason = WhyIllegal(pit)) throw Error(ErrorCode::kBadInput, *reason);
  return PlayOn(pit);
}

Ply Game::PlayOn(int pit) {
  if (const auto reason = WhyNotOnThisBoard(pit)) throw Error(ErrorCode::kBadInput, *reason);
  const Move move = awari::Play(rules_, boards_.back(), pit);
  const Ply ply = PlyOf(Current(), move);

  Turn turn = turns_.back();
  turn.won[ply.side] += ply.captured;
  if (ply.captured > 0) turn.quiet_since = turn.history_since = plies_.size() + 1;

  plies_.push_back(ply);
  boards_.push_back(move.next);
  turns_.push_back(turn);
  turns_.back().ending = FindEnding();
  if (GetEnding() == Ending::kRepetition) turns_.back().history_since = plies_.size();
  return ply;
}

bool Game::Undo() {
  if (plies_.empty()) return false;
  plies_.pop_back();
  boards_.pop_back();
  turns_.pop_back();
  return true;
}

}  // namespace awari
