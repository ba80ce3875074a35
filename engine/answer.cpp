#include "engine/answer.h"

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

bool PlaysPerfectly(const Analysis& analysis) {
  return analysis.bounds.Exact() && analysis.progress;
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

Situation SituationOf(const Game& game) {
  const Position position = game.Current();
  return {.board = position.board,
          .history = {game.History().begin(), game.History().end()},
          .lead = position.stores ? std::optional(MoversLead(position)) : std::nullopt};
}

void PrepareTables(const Tablebase& tables, const Board& board) {
  // A search of a second or so seldom sees more stones than this captured.
  constexpr int kReach = 16;
  if (!tables.Probe(board) && board.Stones() <= tables.CoveredStones() + kReach) {
    tables.Preload(board.Stones());
  }
}

Analysis Answerer::Analyse(const Game& game, const AnswerOptions& options) {
  const Situation situation = SituationOf(game);
  if (options.time) {
    PrepareTables(tables_, situation.board);
    return engine_.Analyse(situation,
                           {.deadline = {Deadline::Clock::now() + *options.time, options.stop}});
  }
  // Solving a small table is no part of the probe's time either.
  if (options.best) tables_.Probe(situation.board);
  return LookUp(tables_, situation,
                {.deadline = {Deadline::Clock::now() + options.probe_time, options.stop},
                 .find_best = options.best});
}

Line Answerer::PlayOut(const Game& game, Analysis analysis, const AnswerOptions& options) {
  // A whole line may take a few times what one answer does. Once it is only a guess, each further
  // ply gets a small share of that, since there may be a hundred.
  constexpr int kAnswersALine = 4;
  constexpr int kGuessesAnAnswer = 25;
  const auto time = options.time.value_or(options.probe_time);
  const auto end = Deadline::Clock::now() + kAnswersALine * time;

  Line line{.game = game};
  while (true) {
    line.perfect = line.perfect && PlaysPerfectly(analysis);
    line.plies.push_back(line.game.Play(analysis.moves.front().move.pit));
    if (line.game.Over() || Deadline{.stop = options.stop}.Passed()) return line;
    const auto share = line.perfect ? time : time / kGuessesAnAnswer;
    const Deadline deadline{std::min(end, Deadline::Clock::now() + share), options.stop};
    const Situation situation = SituationOf(line.game);
    analysis = options.time ? engine_.Analyse(situation, {.deadline = deadline})
                            : LookUp(tables_, situation, {.deadline = deadline});
  }
}

Answer Answerer::Ask(const Game& game, const AnswerOptions& options) {
  Answer answer{.rules = game.GetRules(),
                .position = game.Current(),
                .ending = game.GetEnding(),
                .bounds = Bounds::Exactly(game.EndingValue()),
                .with_best = options.best};
  if (game.Over()) {
    if (options.line) answer.line = Line{.game = game};
    return answer;
  }
  const Analysis analysis = Analyse(game, options);
  answer.bounds = analysis.bounds;
  answer.progress = analysis.progress || !analysis.bounds.Exact() || !options.best;
  answer.missing = analysis.missing;
  for (const auto& [move, bounds] : analysis.moves) {
    answer.moves.push_back({PlyOf(answer.position, move), bounds});
  }
  if (options.line) answer.line = PlayOut(game, analysis, options);
  return answer;
}

}  // namespace awari
