// The moves of a game against perfect play, or against the engine where that is not known.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/report/answer.h"

namespace awari {

enum class Verdict : std::uint8_t {
  kSound,             // nothing better was found
  kEstimatedMistake,  // the search prefers another move, but has no proof
  kProvedMistake,
};

// Every number is from the view of the player who made the move.
struct ReviewedMove {
  Position position;  // before the move
  Ply ply;
  Ending played_through = Ending::kNone;  // the ending that the players went through to make it
  Bounds best;                            // of the position
  Bounds played;                          // of the move, with the game's history
  Verdict verdict = Verdict::kSound;
  bool exact = false;   // whether `loss` is proved, or an estimate
  int loss = 0;         // stones given away; never negative
  int proved_loss = 0;  // at least this many were
  std::optional<Result> result_before;
  std::optional<Result> result_after;
  std::vector<Ply> better;  // after a mistake: the better move and its line
};

// Goes through a game a ply at a time, so that a caller can show each and give up at any.
class Reviewer {
 public:
  // Starts at that ply, counted from 0. The tables must outlive it and be under the game's rules.
  Reviewer(const Tablebase& tables, const Game& game, std::size_t first_ply = 0);

  bool Done() const { return game_.Plies().size() >= plies_.size(); }

  // Searches within the allowance where the tables do not settle it. Requires
  // that it is not done. Throws the Error of a damaged table.
  ReviewedMove Next(const Allowance& allowance);

 private:
  Analysis Analyse(const Allowance& allowance);
  std::vector<Ply> BetterLine(const Analysis& analysis, const ReviewedMove& mistake,
                              const Deadline& deadline) const;
  void Advance();

  const Tablebase& tables_;
  Engine engine_;
  std::vector<Ply> plies_;
  Game game_;                             // up to the next ply to review
  Ending ending_before_ = Ending::kNone;  // one ply earlier
  std::optional<Analysis> ahead_;         // of its position, if the last ply's review has made it
};

}  // namespace awari
