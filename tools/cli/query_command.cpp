#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <utility>

#include "awari/error.h"
#include "cli/answer_text.h"
#include "cli/command.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/position_file.h"
#include "cli/quantities.h"
#include "cli/query_search.h"
#include "cli/shared_options.h"
#include "cli/tables_by_rules.h"
#include "db/folder.h"
#include "engine/report/json.h"
#include "game/notation.h"
#include "game/rule_names.h"
#include "solver/build/missing_tables.h"

namespace awari {
namespace {

EngineOptions ChosenEngineOptions(const Arguments& arguments) {
  return {.threads = arguments.Count("threads", 1, kMaxThreadsOption).value_or(1)};
}

void NoteMissingTable(const Arguments& arguments, Rules rules, int stones) {
  const std::filesystem::path folder = FolderToRead(arguments);
  const std::vector<TableId> absent = AbsentTables({.folder = folder,
                                                    .rules = rules,
                                                    .stones = stones,
                                                    .for_packing = HasPackedTables(folder, rules)});
  const BuildPlan plan = PlanBuild(absent, ResourcesOf({}));
  Note(fmt::format(
      "There is no {} table of {} stones. To build it, run\n  {}\n"
      "That takes roughly {}, {} of disk{} and {} of memory.",
      RulesName(rules), stones, BuildCommandLine(arguments, rules, stones),
      FormatSeconds(plan.Seconds()), FormatBytes(plan.TableBytes() + plan.ScratchBytes()),
      plan.ScratchBytes() > 0 ? " with the scratch," : "", FormatBytes(plan.MemoryBytes())));
}

// A value that is proved beyond the tables needs no advice to build more.
bool WantsTable(const Answer& answer) {
  return answer.missing &&
         (!answer.bounds.Exact() || *answer.missing < answer.position.board.Stones());
}

ExitStatus QueryOne(const Arguments& arguments) {
  const Game game = ChosenGame(arguments, arguments.Operands());
  QuerySearch search(arguments, /*batch=*/false);
  const std::filesystem::path folder = FolderToRead(arguments);
  auto tables = OpenTablebase(folder, game.GetRules(), {0, search.ForTables().Total()});
  if (!tables->Has(game.Current().board.Stones())) {
    tables = OpenTablebase(folder, game.GetRules(), search.ForTables());
  }
  Answerer answerer(*tables, ChosenEngineOptions(arguments));
  const Answer answer = search.Ask(answerer, game);
  WriteOutput(arguments.Has("json") ? JsonText(ToJson(answer)) + '\n' : FormatAnswer(game, answer));
  if (WantsTable(answer)) NoteMissingTable(arguments, answer.rules, *answer.missing);
  return ExitStatus::kDone;
}

class QueryBatch {
 public:
  explicit QueryBatch(const Arguments& arguments)
      : arguments_(arguments),
        search_(arguments, /*batch=*/true),
        engine_options_(ChosenEngineOptions(arguments)),
        tables_(FolderToRead(arguments), search_.ForTables()),
        input_(*arguments.Text("file")) {
    // A wrong name is one error, not one a line.
    ChosenRules(arguments);
    ChosenDigits(arguments);
  }

  ExitStatus Run() {
    PositionFile file(input_);
    std::uint64_t reads = 0;
    while (const std::optional<PositionFile::Entry> entry = file.Next()) {
      if (std::exchange(reads, input_.Reads()) != input_.Reads()) tables_.Refresh();
      WriteOutput(Reply(*entry));
      if (search_.Options().SearchesInFull()) FlushOutput();
    }
    for (const auto& [rules, stones] : missing_) NoteMissingTable(arguments_, rules, stones);
    return status_;
  }

 private:
  std::string Reply(const PositionFile::Entry& entry) {
    if (const Error* error = std::get_if<Error>(&entry.setup))
      return ReportLine(entry.line, *error);
    try {
      return AnswerLine(ChosenGame(arguments_, std::get<Setup>(entry.setup)));
    } catch (const Error& error) {
      return ReportLine(entry.line, error);
    }
  }

  std::string AnswerLine(const Game& game) {
    const Rules rules = game.GetRules();
    Answerer& answerer =
        answerers_.try_emplace(rules, tables_[rules], engine_options_).first->second;
    const Answer answer = search_.Ask(answerer, game);
    if (WantsTable(answer)) missing_[rules] = std::max(missing_[rules], *answer.missing);
    return arguments_.Has("json") ? JsonText(ToJson(answer)) + '\n' : FormatAnswerRow(answer);
  }

  std::string ReportLine(std::uint64_t line, const Error& error) {
    const std::string message = fmt::format("line {}: {}", line, error.what());
    Note(fmt::format("awari: {}, {}", input_.Name(), message));
    if (status_ != ExitStatus::kFailed) status_ = ExitStatusOf(error);
    return arguments_.Has("json") ? JsonText({{"error", message}, {"line", line}}) + '\n'
                                  : fmt::format("error\t{}\n", message);
  }

  const Arguments& arguments_;
  QuerySearch search_;
  EngineOptions engine_options_;
  TablesByRules tables_;
  std::map<Rules, Answerer> answerers_;
  std::map<Rules, int> missing_;  // the largest table
  Input input_;
  ExitStatus status_ = ExitStatus::kDone;
};

ExitStatus RunQuery(const Arguments& arguments) {
  if (arguments.Has("file") == !arguments.Operands().empty()) {
    throw Error(ErrorCode::kBadInput,
                "give either a position or --file, as in 'awari query 1 1 1 1 1 2 4 2 3 0 0 0'.");
  }
  return arguments.Has("file") ? QueryBatch(arguments).Run() : QueryOne(arguments);
}

}  // namespace

Command QueryCommand() {
  return {
      .name = "query",
      .summary = "Give the value of a position and of each of its moves",
      .operands = "POSITION | --file FILE",
      .description =
          "Gives the value of a position and of each move, best first: the stones that the player\n"
          "to move will still capture, minus those the opponent will. Beyond the tables it\n"
          "searches for a proof, and failing that gives proved bounds and an estimate.\n\n"
          "A position is twelve numbers (the mover's pits first), 'startpos', or in the form of "
          "Aualé,\n"
          "PlayStrategy or OpenSpiel. 'moves' and the moves, in any notation, may follow it.",
      .options =
          {
              {"file", "FILE",
               "answer one position a line, or the rows of a CSV; - is standard input"},
              {"line", "", "add perfect play to the end of the game"},
              {"time", "TIME", "how long to search (default: 1s; with --file, a short search)"},
              kNodesOption,
              {"exact", "", "search until the value is proved; Ctrl-C gives the bounds so far"},
              {"memory", "SIZE",
               "cap on resident memory (default: about 1G; with --exact, 3/4 of what is free)"},
              {"threads", "T", "threads to search with (default: 1)"},
              {"values-only", "", "leave out the best move, which is quicker"},
              {"json", "", "answer with one JSON object a line"},
              kCacheOption,
              kDigitsOption,
          },
      .examples = {"awari query 1 1 1 1 1 2 4 2 3 0 0 0",
                   "awari query 1-1-1-1-1-2-4-2-3-0-0-0-17-15-S --line",
                   "awari query 2 1 0 3 2 1 2 2 1 3 2 1 --exact --threads 2",
                   "awari query startpos moves FfBe --rules oware --time 2s",
                   "awari query --file positions.txt --values-only --json"},
      .run = RunQuery,
  };
}

}  // namespace awari
