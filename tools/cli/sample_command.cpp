#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <string>
#include <vector>

#include "awari/error.h"
#include "cli/board_sampler.h"
#include "cli/command.h"
#include "cli/open_tablebase.h"
#include "cli/output.h"
#include "cli/shared_options.h"
#include "db/folder.h"
#include "game/rule_names.h"
#include "game/text.h"
#include "probe/lookup/move_values.h"

namespace awari {
namespace {

SampleSource ChosenSource(const Arguments& arguments) {
  const std::string name = LowerCase(arguments.Text("from").value_or("uniform"));
  if (name == "uniform") return SampleSource::kUniform;
  if (name == "moves") return SampleSource::kAfterMove;
  if (name == "games") return SampleSource::kGames;
  throw Error(ErrorCode::kBadInput,
              fmt::format("--from {} is unknown. Choose uniform, moves or games.", Quoted(name)));
}

std::string SampleTitles(Rules rules, SampleSource source) {
  std::string titles;
  for (const char* owner : {"own", "opp"}) {
    for (int pit = 1; pit <= kRowPits; ++pit) titles += fmt::format("{}{},", owner, pit);
  }
  if (source == SampleSource::kGames) titles += "own_store,opp_store,";
  titles += rules == Rules::kOware ? "value,lower,upper,estimate" : "value";
  for (int pit = 1; pit <= kRowPits; ++pit) {
    titles += fmt::format(",move{}", pit);
    if (rules == Rules::kOware) {
      titles += fmt::format(",move{0}_lower,move{0}_upper,move{0}_estimate", pit);
    }
  }
  return titles + '\n';
}

// A value's cell is left empty unless it is exact.
void AppendCells(std::string& row, Rules rules, const std::optional<Bounds>& bounds) {
  const auto cell = [&](bool known, std::int8_t Bounds::*number) {
    if (known) row += fmt::format_int((*bounds).*number).c_str();
    row += ',';
  };
  cell(bounds && bounds->Exact(), &Bounds::lower);
  if (rules != Rules::kOware) return;
  for (const auto number : {&Bounds::lower, &Bounds::upper, &Bounds::estimate}) {
    cell(bounds.has_value(), number);
  }
}

void PrintSamples(const Tablebase& tables, const std::vector<Position>& positions) {
  std::vector<Board> boards(positions.size());
  std::ranges::transform(positions, boards.begin(), &Position::board);
  std::vector<std::optional<Bounds>> values(boards.size());
  std::vector<MoveValues> moves(boards.size());
  tables.ProbeBatch(boards, values);
  ProbeMoves(tables, boards, moves);
  std::string row;
  for (std::size_t at = 0; at < boards.size(); ++at) {
    row.clear();
    fmt::format_to(std::back_inserter(row), "{},", fmt::join(boards[at].ToPits(), ","));
    if (const auto& [board, side, stores] = positions[at]; stores) {
      fmt::format_to(std::back_inserter(row), "{},{},", (*stores)[side], (*stores)[Other(side)]);
    }
    AppendCells(row, tables.GetRules(), values[at]);
    for (const PitValue& move : moves[at]) AppendCells(row, tables.GetRules(), move.bounds);
    row.back() = '\n';
    WriteOutput(row);
  }
}

ExitStatus RunSample(const Arguments& arguments) {
  constexpr std::uint64_t kRowsAtOnce = 1 << 19;
  const Rules rules = ChosenRules(arguments);
  const SampleSource source = ChosenSource(arguments);
  const int most = arguments.RequiredCount("stones", 0, kMaxStones);
  const int fewest = arguments.Count("min-stones", 0, most).value_or(most);
  const std::uint64_t count = arguments.LargeCount("count").value_or(1000);
  const std::uint64_t seed = arguments.LargeCount("seed").value_or(0);
  const auto tables = OpenTablebase(FolderToRead(arguments), rules);
  // An empty cell must mean an illegal move, so every table that a move can lead to is needed.
  for (int stones = most; stones >= 0; --stones) {
    if (tables->Has(stones) || (stones == most - 1 && fewest == most)) continue;
    throw MissingTableError(tables->Folder(), {rules, stones});
  }

  Note(fmt::format("Rules: {}. Seed: {}.", RulesName(rules), seed));
  BoardSampler sampler(rules, source, fewest, most, seed);
  std::vector<Position> positions;
  std::uint64_t done = 0;
  do {
    positions.resize(std::min(kRowsAtOnce, count - done));
    std::ranges::generate(positions, [&] { return sampler.Next(); });
    if (done == 0) WriteOutput(SampleTitles(rules, source));
    PrintSamples(*tables, positions);
    done += positions.size();
  } while (done < count);
  return ExitStatus::kDone;
}

}  // namespace

Command SampleCommand() {
  return {
      .name = "sample",
      .summary = "Write random boards with their values as CSV, to train or test an engine",
      .description =
          "Each row has the mover's pits, the opponent's, the board's value and each move's; an\n"
          "illegal move's is empty. Under oware a value is given only where it is exact, beside "
          "its\nbounds and estimate. A seed gives the same rows on every platform.",
      .options = {{"stones", "N", "boards of N stones"},
                  {"min-stones", "M", "boards of M to N stones"},
                  {"count", "ROWS", "how many (default: 1000)"},
                  {"from", "SOURCE",
                   "uniform: any board (the default); moves: one that can follow a move; games: "
                   "positions of played games, with their stores"},
                  {"seed", "S", "any whole number (default: 0)"}},
      .examples = {"awari sample --stones 16 --count 100000 --seed 7 > labels.csv",
                   "awari sample --rules oware --from games --min-stones 8 --stones 16"},
      .run = RunSample,
  };
}

}  // namespace awari
