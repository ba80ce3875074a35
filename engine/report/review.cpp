#include "engine/report/review.h"

#include <algorithm>
#include <utility>

namespace awari {
namespace {

// Estimates of two equal moves often differ by a stone.
constexpr int kLeastEstimatedMistake = 2;
constexpr std::size_t kBetterLinePlies = 8;

// Fills in the loss and the verdict from `best`, `played` and the analysis that gave `best`.
void Judge(const Analysis& analysis, ReviewedMove& move) {
  // Each was found by a search of its own, and no move is worth more than its position.
  const int lower = std::max(move.best.lower, move.played.lower);
  const int upper = std::max(move.best.upper, move.played.lower);
  const int played_upper = std::min<int>(move.played.upper, upper);
  move.best = WithLimits(move.best, lower, upper);

  // Guesses are compared within one search, which has seen equally far behind every move.
  const RankedMove& ranked = *std::ranges::find(
      analysis.moves, move.ply.pit, [](const RankedMove& each) { return each.move.pit; });
  const bool is_best = &ranked == &analysis.moves.front();
  const int guessed_loss =
      std::max(0, analysis.moves.front().bounds.estimate - ranked.bounds.estimate);
  const int estimate =
      std::clamp<int>(move.best.estimate - guessed_loss, move.played.lower, played_upper);
  move.played = Bounds::Of(move.played.lower, played_upper, estimate);

  move.exact = move.best.Exact() && move.played.Exact();
  move.proved_loss = std::max(0, move.best.lower - move.played.upper);
  move.loss = std::max(move.proved_loss, is_best ? 0 : move.best.estimate - estimate);
  if (move.proved_loss > 0) {
    move.verdict = Verdict::kProvedMistake;
  } else if (move.loss >= kLeastEstimatedMistake) {
    move.verdict = Verdict::kEstimatedMistake;
  }
  move.result_before = ProvedResult(move.position, move.best);
  move.result_after = ProvedResult(move.position, move.played);
}

}  // namespace

Reviewer::Reviewer(const Tablebase& tables, const Game& game, std::size_t first_ply)
    : tables_(tables), engine_(tables), plies_(game.Plies()), game_(game.GetRules(), game.Start()) {
  while (!Done() && game_.Plies().size() < first_ply) Advance();
}

void Reviewer::Advance() {
  ending_before_ = game_.GetEnding();
  game_.PlayOn(plies_[game_.Plies().size()].pit);
}

Analysis Reviewer::Analyse(const Allowance& allowance) {
  const Situation situation = SituationOf(game_);
  PrepareTables(tables_, situation.board);
  return engine_.Analyse(situation, {.budget = allowance.Start(), .aim = Aim::kValue});
}

// The search's own line, and then the tables' for as long as they are exact.
std::vector<Ply> Reviewer::BetterLine(const Analysis& analysis, const ReviewedMove& mistake,
                                      const Deadline& deadline) const {
  // A proved mistake is answered by a move that is proved better, which the best guess may not be.
  const auto proved_better = std::ranges::find_if(analysis.moves, [&](const RankedMove& ranked) {
    return ranked.move.pit != mistake.ply.pit && ranked.bounds.lower > mistake.played.upper;
  });
  // Where a missing table hides that move, it is at least not the one that was played.
  auto better = proved_better == analysis.moves.end() ? analysis.moves.begin() : proved_better;
  if (better->move.pit == mistake.ply.pit && analysis.moves.size() > 1) {
    better = std::max_element(better + 1, analysis.moves.end(), [](const auto& a, const auto& b) {
      return a.bounds.upper < b.bounds.upper;
    });
  }
  const std::size_t searched_plies = better == analysis.moves.begin() ? analysis.line.size() : 0;

  Game game = game_;
  game.Undo();
  std::vector<Ply> line = {game.PlayOn(better->move.pit)};
  while (line.size() < kBetterLinePlies && !game.Over()) {
    if (line.size() < searched_plies) {
      line.push_back(game.Play(analysis.line[line.size()]));
      continue;
    }
    const Analysis next =
        LookUp(tables_, SituationOf(game), {.budget = {deadline}, .prove_every_move = false});
    if (next.moves.front().bounds.lower != next.bounds.upper) break;
    line.push_back(game.Play(next.moves.front().move.pit));
  }
  return line;
}

ReviewedMove Reviewer::Next(const Allowance& allowance) {
  const Analysis before = ahead_ ? *std::exchange(ahead_, std::nullopt) : Analyse(allowance);
  // Players who go through an ending usually stay in it for some plies. That is one spot.
  const Ending ending = game_.GetEnding();
  ReviewedMove move{.position = game_.Current(),
                    .ply = plies_[game_.Plies().size()],
                    .played_through = ending == ending_before_ ? Ending::kNone : ending,
                    .best = before.bounds};
  Advance();

  // A move is worth what the next position is, with this one in its history. A majority cuts the
  // game short but does not change a value.
  const Board next = game_.Current().board;
  Bounds after;
  if (LegalMoves(game_.GetRules(), next).empty()) {
    after = Bounds::Exactly(ValueWithoutMoves(next));
  } else if (game_.GetEnding() == Ending::kRepetition && ending != Ending::kRepetition) {
    after = Bounds::Exactly(game_.EndingValue());
  } else {
    ahead_ = Analyse(allowance);
    after = ahead_->bounds;
  }
  move.played = Bounds::OfMove(move.ply.captured, after);

  Judge(before, move);
  if (move.verdict != Verdict::kSound) {
    move.better = BetterLine(before, move, allowance.Start().deadline);
  }
  return move;
}

}  // namespace awari
