#include "engine/report/answer.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>

namespace awari {
namespace {

int MoversLead(const Position& position) { return position.stores->LeadOf(position.side); }

Result ResultOfMargin(int margin) {
  return margin > 0 ? Result::kWin : (margin < 0 ? Result::kLoss : Result::kDraw);
}

std::string DescribeGain(Bounds bounds) {
  const int stones = bounds.estimate;
  const std::string about = bounds.Exact() ? "" : "about ";
  std::string gain = stones == 0 ? about + "breaks even"
                                 : fmt::format("{} {}{}", stones > 0 ? "gains" : "gives up", about,
                                               std::abs(stones));
  if (bounds.Exact()) return gain;
  return fmt::format("{}; proved between {:+} and {:+}", gain, int{bounds.lower},
                     int{bounds.upper});
}

std::string DescribeMargin(int lower, int upper, int estimate) {
  if (lower == upper) {
    if (lower == 0) return "draws";
    return fmt::format("{} by {}", lower > 0 ? "wins" : "loses", std::abs(lower));
  }
  if (lower > 0) return fmt::format("wins by at least {}; about {}", lower, estimate);
  if (upper < 0) return fmt::format("loses by at least {}; about {}", -upper, -estimate);
  const std::string guess = estimate == 0 ? "about level"
                                          : fmt::format("about {} {}", std::abs(estimate),
                                                        estimate > 0 ? "ahead" : "behind");
  if (lower == 0) return "at least draws; " + guess;
  if (upper == 0) return "at best draws; " + guess;
  return "is " + guess + "; the result is not proved";
}

// The short search. docs/engine.md has how often it finds a best move.
constexpr std::uint64_t kShortSearchNodes = 30'000;
constexpr std::size_t kShortSearchHashBytes = std::size_t{1} << 18;

// Whether a move of that worth keeps the claim: all of an exact one, and otherwise its result. The
// rest of the claim must only stay possible.
bool KeepsClaim(const Position& position, Bounds move, Bounds claim) {
  if (move.upper < claim.lower || move.lower > claim.upper) return false;
  if (claim.Exact()) return move.lower >= claim.lower;
  return !position.stores || ResultOfMargin(MoversLead(position) + move.lower) >=
                                 ResultOfMargin(MoversLead(position) + claim.lower);
}

Answer AnswerOf(const Game& game, const Analysis& analysis, bool with_best) {
  Answer answer{
      .rules = game.GetRules(),
      .position = game.Current(),
      .ending = game.GetEnding(),
      .bounds = game.Over() ? Bounds::Exactly(game.EndingValue()) : analysis.bounds,
      .with_best = with_best,
      .progress = game.Over() || analysis.progress || !analysis.bounds.Exact() || !with_best,
      .missing = analysis.missing};
  for (const auto& [move, bounds] : analysis.moves) {
    answer.moves.push_back({PlyOf(answer.position, move), bounds});
  }
  return answer;
}

}  // namespace

std::string_view ResultName(Result result) {
  constexpr std::array<std::string_view, 3> kNames = {"loss", "draw", "win"};
  return kNames[static_cast<int>(result)];
}

std::optional<Result> ProvedResult(const Position& position, Bounds bounds) {
  if (!position.stores) return {};
  const Result worst = ResultOfMargin(MoversLead(position) + bounds.lower);
  const Result best = ResultOfMargin(MoversLead(position) + bounds.upper);
  return worst == best ? std::optional(worst) : std::nullopt;
}

std::string DescribeValue(const Position& position, Bounds bounds) {
  if (!position.stores) return DescribeGain(bounds);
  const int lead = MoversLead(position);
  return DescribeMargin(lead + bounds.lower, lead + bounds.upper, lead + bounds.estimate);
}

std::optional<std::string> DescribeGap(const Board& board, const Analysis& analysis) {
  if (!analysis.missing || *analysis.missing >= board.Stones()) return {};
  return fmt::format(
      "The table of {} stones is missing, so play may not be perfect. "
      "'awari build' makes it.",
      *analysis.missing);
}

Situation SituationOf(const Game& game) {
  const Position position = game.Current();
  return {.board = position.board,
          .history = {game.History().begin(), game.History().end()},
          .lead = position.stores ? std::optional(MoversLead(position)) : std::nullopt};
}

bool TablesAreInReach(const Tablebase& tables, const Board& board) {
  // A search of a second or so seldom sees more stones than this captured.
  constexpr int kReach = 16;
  return board.Stones() <= tables.CoveredStones() + kReach;
}

void PrepareTables(const Tablebase& tables, const Board& board) {
  if (!tables.Probe(board) && TablesAreInReach(tables, board)) tables.Preload(board.Stones());
}

Analysis Answerer::Analyse(const Situation& situation, const AnswerOptions& options) {
  if (options.time > std::chrono::milliseconds(0)) {
    PrepareTables(tables_, situation.board);
    return engine_.Analyse(situation, {Budget::For(*options.time, options.stop)});
  }
  // Solving a small table is no part of the probe's time either.
  if (options.best) tables_.Probe(situation.board);
  Analysis known = LookUp(tables_, situation,
                          {.budget = Budget::For(options.probe_time, options.stop),
                           .overtime = options.best ? kUsualOvertime : std::chrono::milliseconds(0),
                           .find_best = options.best});
  // Without a history, the estimates of the oware tables are what a search would find.
  const bool open = known.missing || (!known.bounds.Exact() && !situation.history.empty());
  if (!options.best || !open) return known;
  PrepareTables(tables_, situation.board);
  // An engine of its own, so that earlier answers leave no trace in it.
  return Engine(tables_, {.hash_bytes = kShortSearchHashBytes})
      .Analyse(situation, {.budget = {{.stop = options.stop}, kShortSearchNodes},
                           .probe_deadline = Deadline::After(options.probe_time, options.stop)});
}

Line Answerer::PlayOut(const Game& game, Analysis analysis, const AnswerOptions& options) {
  // There may be a hundred plies, so each gets a small share of an answer's time. It gets the whole
  // only where the claim needs that, and a line has a few such times for each purpose.
  constexpr int kGuessesAnAnswer = 25;
  constexpr int kAnswersALine = 4;
  using Duration = Deadline::Clock::duration;
  const bool timed = options.time > std::chrono::milliseconds(0);
  const Duration time = timed ? *options.time : options.probe_time;
  Duration time_for_guesses = kAnswersALine * time;
  Duration time_for_proofs = time_for_guesses;

  Line line{.game = game, .perfect = analysis.bounds.Exact() && analysis.progress};
  Bounds claim = analysis.bounds;  // for whoever is to move
  const auto keeps = [&] {
    return KeepsClaim(line.game.Current(), analysis.moves.front().bounds, claim);
  };
  const auto analyse = [&](Duration wanted, Duration& left) {
    Situation situation = SituationOf(line.game);
    situation.claim = claim.lower;
    const auto start = Deadline::Clock::now();
    const Deadline deadline{start + std::min(wanted, left), options.stop};
    analysis =
        timed ? engine_.Analyse(situation, {.budget = {deadline}}) : Analyse(situation, options);
    left -= std::min(left, Deadline::Clock::now() - start);
  };

  while (keeps()) {
    const Move move = analysis.moves.front().move;
    line.plies.push_back(line.game.Play(move.pit));
    if (line.game.Over()) return line;
    if (Deadline{.stop = options.stop}.Passed()) break;
    claim = Bounds::OfMove(move.captured, claim);
    // An exact answer from the tables takes only the time that it needs.
    const bool looked_up = claim.Exact() && !analysis.missing;
    if (!looked_up) analyse(time / kGuessesAnAnswer, time_for_guesses);
    if (looked_up || (timed && !keeps())) analyse(time, time_for_proofs);
  }
  line.perfect = false;
  line.missing = analysis.missing;
  return line;
}

Answer Answerer::Ask(const Game& game, const AnswerOptions& options) {
  const Analysis analysis = game.Over() ? Analysis() : Analyse(SituationOf(game), options);
  Answer answer = AnswerOf(game, analysis, options.best);
  if (!options.line) return answer;
  answer.line = game.Over() ? Line{.game = game} : PlayOut(game, analysis, options);
  if (!answer.missing) answer.missing = answer.line->missing;
  return answer;
}

std::optional<Answer> Answerer::AskTheTables(const Game& game, std::chrono::milliseconds time,
                                             bool best) {
  if (game.Over()) return AnswerOf(game, {}, best);
  const Situation situation = SituationOf(game);
  if (best) tables_.Probe(situation.board);
  const Deadline deadline = Deadline::After(time);
  const Analysis known = LookUp(tables_, situation, {.budget = {deadline}, .find_best = best});
  // Only a history takes time to prove the bounds with, so only then can haste have widened them.
  const bool hasty = !situation.history.empty() && deadline.Passed();
  if (hasty || (best && (!known.bounds.Exact() || !known.progress || known.missing))) return {};
  return AnswerOf(game, known, best);
}

}  // namespace awari
