// The measurements of docs/engine.md that need no opponent.
#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <map>

#include "bench/engine_commands.h"
#include "cli/board_sampler.h"
#include "cli/open_tablebase.h"
#include "cli/output.h"
#include "cli/quantities.h"
#include "cli/shared_options.h"
#include "db/folder.h"
#include "engine/engine.h"
#include "engine/report/answer.h"
#include "game/rule_names.h"

namespace awari {
namespace {

constexpr int kMostSamples = 10'000'000;

// The folder's own tables, with none solved in memory.
std::unique_ptr<Tablebase> OpenUpTo(const Arguments& arguments, Rules rules, int stones) {
  auto tables = std::make_unique<Tablebase>(
      TablebaseOptions{.folder = FolderToRead(arguments), .rules = rules});
  const int covered = tables->CoveredStones();
  if (covered < stones) throw MissingTableError(tables->Folder(), {rules, covered + 1});
  Print("Rules: {}\n", RulesName(rules));
  return tables;
}

// Prints how long the calls take, and returns the median in microseconds.
double ReportLatency(std::string_view name, int calls, const std::function<void()>& call) {
  std::vector<double> times(calls);
  for (double& time : times) {
    const auto start = std::chrono::steady_clock::now();
    call();
    time =
        std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
  }
  std::ranges::sort(times);
  const auto percentile = [&](std::size_t percent) { return times[(calls - 1) * percent / 100]; };
  Print("{:<10}  median {:.0f} us, 90% {:.0f} us, 99% {:.0f} us, most {:.0f} us\n", name,
        percentile(50), percentile(90), percentile(99), percentile(100));
  return percentile(50);
}

ExitStatus RunRootLatency(const Arguments& arguments) {
  const Rules rules = ChosenRules(arguments);
  const int stones = arguments.Count("stones", 2, kMaxStones).value_or(20);
  const int boards = arguments.Count("boards", 1, kMostSamples).value_or(5000);
  const auto tables = OpenUpTo(arguments, rules, stones);
  Random random = SeededRandom(arguments);
  int without_progress = 0;
  const double root = ReportLatency("Root probe", boards, [&] {
    without_progress += ProbeRoot(*tables, RandomBoard(rules, stones, random)).progress ? 0 : 1;
  });
  const double lookup =
      ReportLatency("Lookup", boards, [&] { tables->Probe(RandomBoard(rules, stones, random)); });
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  Print("At the median, {:.1f} lookups. {} of {} gave up. Peak memory {}\n", root / lookup,
        without_progress, boards, FormatBytes(static_cast<std::uint64_t>(usage.ru_maxrss) << 10));
  return ExitStatus::kDone;
}

ExitStatus RunBestMoves(const Arguments& arguments) {
  const Rules rules = ChosenRules(arguments);
  const int stones = arguments.Count("stones", 2, kMaxStones).value_or(24);
  const int boards = arguments.Count("boards", 1, kMostSamples).value_or(500);
  const auto time = arguments.Time("time").value_or(std::chrono::milliseconds(100));
  const auto judge = OpenUpTo(arguments, rules, stones);
  const auto small_tables = OpenTablebase({}, rules);
  small_tables->Preload();
  Engine engine(*small_tables);
  Random random = SeededRandom(arguments);

  int found = 0;
  int lost_stones = 0;
  double found_by_chance = 0;
  for (int sample = 0; sample < boards; ++sample) {
    const Board board = RandomBoard(rules, stones, random);
    const int value = judge->ProbeEstimate(board).value();
    const auto loss = [&](const Move& move) {
      return value - move.captured + judge->ProbeEstimate(move.next).value();
    };
    const MoveList moves = LegalMoves(rules, board);
    found_by_chance += static_cast<double>(std::ranges::count(moves, 0, loss)) / moves.size();
    const int pit = time.count() == 0
                        ? Answerer(*small_tables).Ask(Game(rules, {board})).moves.front().ply.pit
                        : engine.Choose({board}, {Budget::For(time)}).moves.front().move.pit;
    const int lost = loss(Play(rules, board, pit));
    found += lost == 0 ? 1 : 0;
    lost_stones += lost;
  }
  Print(
      "With tables up to {} stones, a best move on {} of {} boards: {:.1f}% (by chance {:.1f}%)\n",
      small_tables->CoveredStones(), found, boards, 100.0 * found / boards,
      100 * found_by_chance / boards);
  Print("Stones lost a move: {:.3f}\n", static_cast<double>(lost_stones) / boards);
  return ExitStatus::kDone;
}

std::vector<Position> PositionsOfSelfPlay(const Tablebase& tables, int most_stones, int count,
                                          Random& random) {
  constexpr int kOpeningPlies = 6;
  constexpr std::uint64_t kNodes = 2000;
  Engine engine(tables);
  std::vector<Position> positions;
  while (std::ssize(positions) < count) {
    for (Game game = RandomOpening(tables.GetRules(), kOpeningPlies, random); !game.Over();) {
      if (game.Current().board.Stones() <= most_stones) positions.push_back(game.Current());
      game.Play(engine.Choose(SituationOf(game), {.budget = {.nodes = kNodes}}).line.front());
    }
  }
  return positions;
}

void ReportSettled(const Tablebase& tables, const std::vector<Position>& positions) {
  constexpr int kStonesABand = 4;
  struct Tally {
    int positions = 0;
    int settled = 0;
    int exact = 0;
  };
  std::map<std::string, Tally> bands;
  for (const Position& position : positions) {
    const Bounds bounds = tables.Probe(position.board).value();
    const int top = (position.board.Stones() + kStonesABand - 1) / kStonesABand * kStonesABand;
    for (Tally* tally :
         {&bands[fmt::format("{:2}-{}", top - kStonesABand + 1, top)], &bands["all"]}) {
      ++tally->positions;
      tally->settled += ProvedResult(position, bounds) ? 1 : 0;
      tally->exact += bounds.Exact() ? 1 : 0;
    }
  }
  Print("Stones  Positions  Result settled  Bounds meet\n");
  for (const auto& [band, tally] : bands) {
    Print("{:<6}  {:9}  {:13.1f}%  {:10.1f}%\n", band, tally.positions,
          100.0 * tally.settled / tally.positions, 100.0 * tally.exact / tally.positions);
  }
}

ExitStatus RunSettled(const Arguments& arguments) {
  const Rules rules = ChosenRules(arguments, Rules::kOware);
  const int stones = arguments.Count("stones", 8, kMaxStones).value_or(24);
  const int count = arguments.Count("positions", 1, kMostSamples).value_or(20'000);
  const auto tables = OpenUpTo(arguments, rules, stones);
  Random random = SeededRandom(arguments);

  Print("\nGames of two modest players, as `awari sample` plays them\n");
  BoardSampler sampler(rules, SampleSource::kGames, 0, stones, random());
  std::vector<Position> positions(count);
  std::ranges::generate(positions, [&] { return sampler.Next(); });
  ReportSettled(*tables, positions);

  Print("\nGames of the engine against itself\n");
  ReportSettled(*tables, PositionsOfSelfPlay(*tables, stones, count, random));
  return ExitStatus::kDone;
}

}  // namespace

Command RootLatencyCommand() {
  return {
      .name = "root",
      .summary = "Time the root probe on random boards, with compressed tables and the usual cache",
      .options = {{"stones", "N", "on each board (default: 20)"},
                  {"boards", "N", "how many (default: 5000)"},
                  kSeedOption},
      .examples = {"awari-bench-engine root"},
      .run = RunRootLatency,
  };
}

Command BestMovesCommand() {
  return {
      .name = "moves",
      .summary = "Count the best moves that the engine finds with only the small tables",
      .options = {{"stones", "N", "on each board; the folder's tables judge (default: 24)"},
                  {"boards", "N", "how many (default: 500)"},
                  {"time", "TIME",
                   "for each move; 0 is the short search of a batch (default: 100ms)"},
                  kSeedOption},
      .examples = {"awari-bench-engine moves"},
      .run = RunBestMoves,
  };
}

Command SettledCommand() {
  return {
      .name = "settled",
      .summary = "Count the positions of played games whose result the oware bounds settle",
      .options = {{"stones", "N", "at most, on the board (default: 24)"},
                  {"positions", "N", "from each kind of game (default: 20000)"},
                  kSeedOption},
      .examples = {"awari-bench-engine settled"},
      .run = RunSettled,
  };
}

}  // namespace awari
