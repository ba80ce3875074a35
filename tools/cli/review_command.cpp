#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <utility>

#include "awari/error.h"
#include "cli/answer_text.h"
#include "cli/command.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/record_file.h"
#include "cli/shared_options.h"
#include "cli/tables_by_rules.h"
#include "engine/report/json.h"
#include "game/notation.h"
#include "game/rule_names.h"
#include "game/text.h"

namespace awari {
namespace {

// For a file that is not there, which deserves to be told so and not that its name is no move.
bool LooksLikeFileName(const std::string& text) {
  const std::vector<std::string_view> words = SplitWords(text);
  if (words.empty()) return true;
  const std::string extension = LowerCase(std::filesystem::path(words.back()).extension().string());
  if (extension == ".ogn" || extension == ".pgn" || extension == ".txt") return true;
  return words.size() == 1 && !std::ranges::all_of(words[0], [](char c) {
           return PitOfLetter(c).has_value() || IsDigit(c) ||
                  std::string_view(",;[]()").find(c) != std::string_view::npos;
         });
}

// Files or, where the first operand names none, the moves themselves.
std::vector<Record> ChosenRecords(const std::vector<std::string>& operands) {
  if (operands.empty()) {
    throw Error(ErrorCode::kBadInput, "the game is missing. Try 'awari review game.ogn'.");
  }
  std::error_code ignored;
  const bool is_file = operands[0] == "-" || std::filesystem::exists(operands[0], ignored);
  const std::string text = fmt::format("{}", fmt::join(operands, " "));
  if (!is_file && !LooksLikeFileName(text))
    return NamingErrors(Quoted(text), [&] { return ParseRecords(text); });
  std::vector<Record> records;
  for (const std::string& path : operands) {
    std::ranges::move(ReadRecordFile(path), std::back_inserter(records));
  }
  return records;
}

void PrintGameHeading(std::size_t number, const Record& record, const Game& game) {
  Print("Game {}", number);
  for (const Side side : {Side::kSouth, Side::kNorth}) {
    const std::string name = TagValue(record, SideName(side));
    if (!name.empty()) Print(", {}: {}", SideName(side), Printable(name));
  }
  Print("\nRules: {}\nStart: {}\n\n", RulesName(game.GetRules()), FormatPosition(game.Start()));
  Print("  Move             Value for its player\n");
}

std::string DescribeMistake(const ReviewedMove& move) {
  std::string text;
  if (move.verdict == Verdict::kEstimatedMistake) {
    text = fmt::format("? may lose about {} (an estimate)", move.loss);
  } else if (move.exact) {
    text = fmt::format("?? loses {}", move.loss);
  } else {
    text = fmt::format("?? loses at least {}; about {}", move.proved_loss, move.loss);
  }
  if (move.result_before && move.result_after && move.result_before != move.result_after) {
    text += fmt::format(", and turns a {} into a {}", ResultName(*move.result_before),
                        ResultName(*move.result_after));
  }
  return fmt::format("{}. Better: {}", text, FormatLine(move.better));
}

void PrintReviewedMove(std::size_t number, const ReviewedMove& move) {
  if (move.played_through != Ending::kNone) {
    Print("       The rules end the game here, by {}, but the players went on.\n",
          EndingName(move.played_through));
  }
  Print("{:>5}. {:<10} {:>3}\n", number, FormatPly(move.ply),
        FormatBounds(move.played, move.position.board.Stones()));
  if (move.verdict != Verdict::kSound) Print("         {}\n", DescribeMistake(move));
  FlushOutput();
}

void PrintGameSummary(const Game& game, std::span<const ReviewedMove> moves) {
  Print("\n{}\n{}\n", DrawBoard(game),
        game.Over() ? DescribeEnding(game) : "The game is not over.");
  for (const Side side : {Side::kSouth, Side::kNorth}) {
    int proved = 0;
    int stones = 0;
    int estimated = 0;
    for (const ReviewedMove& move : moves) {
      if (move.ply.side != side) continue;
      proved += move.verdict == Verdict::kProvedMistake;
      stones += move.proved_loss;
      estimated += move.verdict == Verdict::kEstimatedMistake;
    }
    Print("{}'s mistakes: {} proved (stones lost: {}), {} estimated.\n", SideName(side), proved,
          stones, estimated);
  }
}

ExitStatus RunReview(const Arguments& arguments) {
  Allowance allowance{arguments.Time("time"), arguments.LargeCount("nodes")};
  if (!allowance.time && !allowance.nodes) allowance.time = std::chrono::milliseconds(100);
  const bool json = arguments.Has("json");
  TablesByRules tables(FolderToRead(arguments),
                       ChosenTableMemory(arguments, kResidentBytesForSearch));
  ExitStatus status = ExitStatus::kDone;
  const std::optional<Digits> digits = ChosenDigits(arguments);
  std::size_t number = 0;
  bool printed = false;
  for (const Record& record : ChosenRecords(arguments.Operands())) {
    ++number;
    const Rules rules = ChosenRules(arguments, record.rules);
    Replay replay = ReplayRecord(rules, record, digits);
    const bool has_moves = !replay.game.Plies().empty();
    if (!json && has_moves) {
      if (std::exchange(printed, true)) Print("\n");
      PrintGameHeading(number, record, replay.game);
    }

    std::vector<ReviewedMove> moves;
    for (Reviewer reviewer(tables[rules], replay.game); !reviewer.Done();) {
      moves.push_back(reviewer.Next(allowance));
      if (!json) PrintReviewedMove(MoveNumber(moves.size() - 1, record.first_number), moves.back());
    }

    if (!replay.fault.empty()) replay.fault = fmt::format("game {}, {}", number, replay.fault);
    if (json) {
      Print("{}\n", JsonText(ToJson(record, replay, moves)));
    } else if (has_moves) {
      PrintGameSummary(replay.game, moves);
    } else if (replay.fault.empty()) {
      Note(fmt::format("awari: game {} has no moves to review.", number));
    }
    FlushOutput();
    if (has_moves && !replay.doubt.empty()) {
      Note(fmt::format("awari: game {}, {} It was reviewed under {}; --rules chooses others.",
                       number, replay.doubt, RulesName(rules)));
    }
    if (replay.fault.empty()) continue;
    Note("awari: " + replay.fault);
    status = ExitStatus::kBadInput;
  }
  return status;
}

}  // namespace

Command ReviewCommand() {
  return {
      .name = "review",
      .summary = "Compare every move of a game with perfect play",
      .operands = "GAME",
      .description =
          "Marks each move that lost stones, with a better line: ?? where that is proved, and ? "
          "where\n"
          "it is the search's estimate. GAME is one or more files (- is standard input) of games "
          "in\n"
          "OGN, bare letters or digits, Zodi's notation or PlayStrategy's; or the moves "
          "themselves.",
      .options =
          {
              {"time", "TIME", "how long to search a move beyond the tables (default: 100ms)"},
              kNodesOption,
              {"json", "", "answer with one JSON object a game"},
              kCacheOption,
              kDigitsOption,
          },
      .examples = {"awari review game.ogn", "awari review FfCbEdAaDb --rules oware --time 50ms"},
      .run = RunReview,
  };
}

}  // namespace awari
