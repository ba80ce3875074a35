#include "engine/report/answer.h"

#include <algorithm>

#include "probe/root/repetition.h"

namespace awari {
namespace {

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

// Whether fresh calls collect the value, each given as much history as this one.
bool MakesProgress(const Game& game, const Analysis& analysis) {
  const bool presses =
      analysis.bounds.lower > CircleValue(game.GetRules(), game.Current().board.Stones());
  return analysis.progress && !(presses && analysis.arbitrary_way && game.History().empty());
}

Answer AnswerOf(const Game& game, const Analysis& analysis, bool with_best) {
  Answer answer{.rules = game.GetRules(),
                .position = game.Current(),
                .ending = game.GetEnding(),
                .bounds = game.Over() ? Bounds::Exactly(game.EndingValue()) : analysis.bounds,
                .with_best = with_best,
                .progress = game.Over() || !analysis.bounds.Exact() || !with_best ||
                            MakesProgress(game, analysis),
                .distance = with_best ? analysis.distance : std::nullopt,
                .missing = analysis.missing};
  for (const auto& [move, bounds] : analysis.moves) {
    answer.moves.push_back({PlyOf(answer.position, move), bounds});
  }
  return answer;
}

}  // namespace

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
  if (!options.SearchesInFull()) return AnalyseBriefly(situation, options, Aim::kEveryMove);
  PrepareTables(tables_, situation.board);
  Allowance allowance = options.search;
  if (!options.Timed()) {
    allowance.time.reset();
    engine_.Forget();  // so that earlier answers leave no trace in this one
  }
  return engine_.Analyse(situation, {.budget = allowance.Start(),
                                     .aim = options.exact ? Aim::kExact : Aim::kEveryMove,
                                     .on_proof = options.on_proof});
}

Analysis Answerer::AnalyseBriefly(const Situation& situation, const AnswerOptions& options,
                                  Aim aim) {
  const std::atomic<bool>* const stop = options.search.stop;
  // Solving a small table is no part of the probe's time either.
  if (options.best) tables_.Probe(situation.board);
  Analysis known = LookUp(tables_, situation,
                          {.budget = Budget::For(options.probe_time, stop),
                           .overtime = options.best ? kUsualOvertime : std::chrono::milliseconds(0),
                           .find_best = options.best,
                           .measure_distance = options.best && aim != Aim::kValue});
  // Without a history, the estimates of the oware tables are what a search would find.
  const bool open = known.missing || (!known.bounds.Exact() && !situation.history.empty());
  if (!options.best || !open) return known;
  PrepareTables(tables_, situation.board);
  // An engine of its own, so that earlier answers leave no trace in it.
  return Engine(tables_, {.hash_bytes = kShortSearchHashBytes})
      .Analyse(situation, {.budget = {{.stop = stop}, kShortSearchNodes, options.search.bytes},
                           .aim = aim,
                           .probe_deadline = Deadline::After(options.probe_time, stop)});
}

Line Answerer::PlayOut(const Game& game, Analysis analysis, const AnswerOptions& options) {
  // There may be a hundred plies, so each gets a small share of an answer's allowance. It gets the
  // whole only where the claim needs that, and a line has a few whole times for each purpose.
  constexpr int kGuessesAnAnswer = 25;
  constexpr int kAnswersALine = 4;
  using Duration = Deadline::Clock::duration;
  const Duration time = options.Timed() ? *options.search.time : options.probe_time;
  Duration time_for_guesses = kAnswersALine * time;
  Duration time_for_proofs = time_for_guesses;

  Line line{.game = game, .perfect = analysis.bounds.Exact() && analysis.progress};
  Bounds claim = analysis.bounds;  // for whoever is to move
  const auto keeps = [&] {
    return KeepsClaim(line.game.Current(), analysis.moves.front().bounds, claim);
  };
  const auto analyse = [&](int parts, Duration& left) {
    Situation situation = SituationOf(line.game);
    situation.claim = claim.lower;
    if (!options.SearchesInFull()) return AnalyseBriefly(situation, options, Aim::kValue);
    const auto start = Deadline::Clock::now();
    Budget budget = options.search.Start().Share(1.0 / parts);
    budget.deadline.at = options.Timed() ? start + std::min(time / parts, left) : Deadline().at;
    Analysis next = engine_.Analyse(
        situation, {.budget = budget, .aim = claim.Exact() ? Aim::kClaim : Aim::kValue});
    left -= std::min(left, Deadline::Clock::now() - start);
    return next;
  };

  while (keeps()) {
    const Move move = analysis.moves.front().move;
    line.plies.push_back(line.game.Play(move.pit));
    if (line.game.Over()) return line;
    if (Deadline{.stop = options.search.stop}.Passed()) break;
    claim = Bounds::OfMove(move.captured, claim);
    // An exact claim, from the tables or from a proof that is kept, takes only the time that it
    // needs.
    if (!claim.Exact()) analysis = analyse(kGuessesAnAnswer, time_for_guesses);
    if (claim.Exact() || (options.SearchesInFull() && !keeps()))
      analysis = analyse(1, time_for_proofs);
  }
  line.perfect = false;
  line.missing = analysis.missing;
  return line;
}

Answer Answerer::Ask(const Game& game, const AnswerOptions& options) {
  const Analysis analysis = game.Over() ? Analysis() : Analyse(SituationOf(game), options);
  Answer answer = AnswerOf(game, analysis, options.best);
  if (!options.line || (options.line_only_if_exact && !answer.bounds.Exact())) return answer;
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
  const Analysis known = LookUp(
      tables_, situation, {.budget = {deadline}, .find_best = best, .measure_distance = best});
  // Only a history takes time to prove the bounds with, so only then can haste have widened them.
  const bool hasty = !situation.history.empty() && deadline.Passed();
  const bool complete = known.bounds.Exact() && known.progress && !known.missing &&
                        (known.distance || known.bounds.lower == 0);
  if (hasty || (best && !complete)) return {};
  return AnswerOf(game, known, best);
}

}  // namespace awari
