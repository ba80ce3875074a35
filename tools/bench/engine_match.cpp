#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <numeric>
#include <set>

#include "awari/error.h"
#include "bench/engine_commands.h"
#include "bench/uci_client.h"
#include "cli/output.h"
#include "cli/shared_options.h"
#include "game/notation.h"
#include "game/rule_names.h"

namespace awari {
namespace {

struct Contestant {
  UciClient client;
  std::chrono::duration<double, std::milli> time{};
  int moves = 0;
  int wins = 0;
};

struct MoveLimits {
  std::string words;  // after `go`
  std::chrono::milliseconds time;
};

MoveLimits ChosenMoveLimits(const Arguments& arguments) {
  if (const auto nodes = arguments.LargeCount("nodes")) {
    if (arguments.Has("time"))
      throw Error(ErrorCode::kBadInput, "give --time or --nodes, not both.");
    return {fmt::format("nodes {}", *nodes), {}};
  }
  const auto time = arguments.Time("time").value_or(std::chrono::milliseconds(100));
  return {fmt::format("movetime {}", time.count()), time};
}

// All different, unless there are too few of that length.
std::vector<Game> VariedOpenings(Rules rules, int count, int plies, Random& random) {
  constexpr int kDrawsForANewOne = 1000;
  std::vector<Game> openings;
  std::set<std::string> seen;
  for (int draws = 0; std::ssize(openings) < count; ++draws) {
    Game opening = RandomOpening(rules, plies, random);
    if (!seen.insert(FormatPosition(opening.Current())).second && draws < kDrawsForANewOne)
      continue;
    openings.push_back(std::move(opening));
    draws = 0;
  }
  return openings;
}

void PlayToTheEnd(Game& game, BySide<Contestant*> players, const MoveLimits& limits) {
  players.south->client.NewGame();
  players.north->client.NewGame();
  while (!game.Over()) {
    Contestant& mover = *players[game.Current().side];
    const auto start = std::chrono::steady_clock::now();
    game.Play(mover.client.BestMove(game, limits.words, limits.time));
    mover.time += std::chrono::steady_clock::now() - start;
    ++mover.moves;
  }
}

// The two games of an opening are not independent, so a pair is one sample.
std::string DescribeScore(const std::vector<double>& pairs) {
  constexpr double kDeviationsFor95Percent = 1.96;
  const auto count = static_cast<double>(pairs.size());
  const double mean = std::accumulate(pairs.begin(), pairs.end(), 0.0) / count;
  double squares = 0;
  for (const double pair : pairs) squares += (pair - mean) * (pair - mean);
  // Wilson's interval, which stays within 0 and 1 and does not vanish when every game is won. Its
  // trials are as many as would give the variance seen, but no more than were played.
  const double most_trials = 2 * count;
  const double trials =
      squares > 0 ? std::min(mean * (1 - mean) * count * (count - 1) / squares, most_trials)
                  : most_trials;
  const double weight = kDeviationsFor95Percent * kDeviationsFor95Percent / trials;
  const double centre = (mean + weight / 2) / (1 + weight);
  const double margin = std::sqrt(weight * mean * (1 - mean) + weight * weight / 4) / (1 + weight);
  return fmt::format("{:.1f}% (95% interval {:.1f}% to {:.1f}%)", 100 * mean,
                     100 * std::max(centre - margin, 0.0), 100 * (centre + margin));
}

ExitStatus RunMatch(const Arguments& arguments) {
  const std::vector<std::string>& commands = arguments.Operands();
  if (commands.size() != 2) {
    throw Error(ErrorCode::kBadInput, "a match needs two commands. Put each in quotes.");
  }
  const int games = arguments.Count("games", 2, 1'000'000).value_or(100);
  if (games % 2 != 0) {
    throw Error(ErrorCode::kBadInput, "--games must be even: each opening is played twice.");
  }
  const Rules rules = ChosenRules(arguments, Rules::kOware);
  const MoveLimits limits = ChosenMoveLimits(arguments);
  Random random = SeededRandom(arguments);
  const std::vector<Game> openings =
      VariedOpenings(rules, games / 2, arguments.Count("opening", 0, 12).value_or(4), random);

  Contestant first{UciClient(commands[0])};
  Contestant second{UciClient(commands[1])};
  Print("Rules: {}\nLimit: {}\nFirst: {}\nSecond: {}\n", RulesName(rules), limits.words,
        commands[0], commands[1]);
  std::vector<double> pairs;
  for (const Game& opening : openings) {
    double points = 0;
    for (const Side side : {Side::kSouth, Side::kNorth}) {
      Game game = opening;
      BySide<Contestant*> players{&second, &second};
      players[side] = &first;
      PlayToTheEnd(game, players, limits);
      const double lead = game.GetScore().LeadOf(side);
      if (lead != 0) ++(lead > 0 ? first : second).wins;
      points += lead > 0 ? 1 : lead == 0 ? 0.5 : 0;
      Print("First as {}: {} {}  {}\n", SideName(side), FormatScore(game.GetScore()),
            EndingName(game.GetEnding()), FormatSetup(game));
      FlushOutput();
    }
    pairs.push_back(points / 2);
  }
  Print("Time a move: first {:.1f} ms, second {:.1f} ms\n", first.time.count() / first.moves,
        second.time.count() / second.moves);
  Print("First won {}, drew {} and lost {}: {}\n", first.wins, games - first.wins - second.wins,
        second.wins, DescribeScore(pairs));
  return ExitStatus::kDone;
}

}  // namespace

Command MatchCommand() {
  return {
      .name = "match",
      .summary = "Play two UCI engines against each other",
      .operands = "FIRST SECOND",
      .description =
          "FIRST and SECOND are shell commands. Each random opening is played twice, with the "
          "sides\n"
          "swapped. The rules are oware unless --rules says otherwise; the engines are not told.",
      .options = {{"games", "N", "an even number (default: 100)"},
                  {"time", "TIME", "for each move (default: 100ms)"},
                  {"nodes", "N", "for each move, instead of a time"},
                  {"opening", "PLIES", "random plies that begin each game (default: 4)"},
                  kSeedOption},
      .examples = {"awari-bench-engine match 'awari uci' 'awari uci --level 4' --games 20"},
      .run = RunMatch,
  };
}

}  // namespace awari
