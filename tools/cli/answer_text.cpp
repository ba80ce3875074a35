#include "cli/answer_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "game/notation.h"
#include "game/rule_names.h"

namespace awari {
namespace {

std::string Signed(int stones) { return stones == 0 ? "0" : fmt::format("{:+}", stones); }

std::string DrawRow(const Game& game, Side side) {
  const Position position = game.Current();
  std::string row = "  [";
  for (int column = 0; column < kRowPits; ++column) {
    const int pit = side == Side::kSouth ? column : kRowPits - 1 - column;
    row += fmt::format("{:3}", position.Row(side)[pit]);
  }
  row += fmt::format("  ]  {}", SideName(side));
  if (position.stores) row += fmt::format(" {}", (*position.stores)[side]);
  return row + (side == position.side && !game.Over() ? ", to move\n" : "\n");
}

std::string MoveTable(const Answer& answer) {
  std::string table = "  Move       Value\n";
  for (const auto& [ply, bounds] : answer.moves) {
    std::vector<std::string_view> notes;
    if (const auto result = ProvedResult(answer.position, bounds))
      notes.push_back(ResultName(*result));
    if (answer.with_best && ply == answer.moves.front().ply) {
      notes.emplace_back(bounds.lower == answer.bounds.upper ? "best" : "best guess");
    }
    table += fmt::format("  {:<10} {:>3}", FormatPly(ply),
                         FormatBounds(bounds, answer.position.board.Stones()));
    table += notes.empty() ? "\n" : fmt::format("   {}\n", fmt::join(notes, ", "));
  }
  return table;
}

// Beyond the tables it is the search that fell short, and not a table that has gone.
std::string WhyNotProved(std::optional<int> missing, int stones) {
  return missing && *missing < stones
             ? fmt::format("The table of {} stones is missing.\n", *missing)
             : "Raise --time.\n";
}

std::string LineParagraph(const Line& line) {
  constexpr std::size_t kPliesARow = 24;
  std::string text = line.perfect ? "Perfect play:\n" : "The engine's line, not proved perfect:\n";
  for (std::span rest(line.plies); !rest.empty();) {
    const std::span row = rest.first(std::min(rest.size(), kPliesARow));
    text += fmt::format("  {}\n", FormatLine(row));
    rest = rest.subspan(row.size());
  }
  if (!line.Stopped()) return text + DescribeEnding(line.game) + '\n';
  return text + "The line stops here: no move was proved to keep what is claimed above. " +
         WhyNotProved(line.missing, line.game.Current().board.Stones());
}

// "3" if exact; otherwise "~3[-1,7]", which no script will take for a number.
std::string BoundsCell(Bounds bounds) {
  if (bounds.Exact()) return std::to_string(bounds.lower);
  return fmt::format("~{}[{},{}]", int{bounds.estimate}, int{bounds.lower}, int{bounds.upper});
}

}  // namespace

std::string DrawBoard(const Game& game) {
  return "     f  e  d  c  b  a\n" + DrawRow(game, Side::kNorth) + DrawRow(game, Side::kSouth) +
         "     A  B  C  D  E  F\n";
}

std::string FormatBounds(Bounds bounds, int stones) {
  if (bounds.Exact()) return Signed(bounds.lower);
  std::string about = "about " + Signed(bounds.estimate);
  const auto [lower, upper] = WorthShowing(bounds, stones);
  if (lower && upper)
    return fmt::format("{} (proved {} to {})", about, Signed(*lower), Signed(*upper));
  if (lower) return fmt::format("{} (proved at least {})", about, Signed(*lower));
  return upper ? fmt::format("{} (proved at most {})", about, Signed(*upper)) : about;
}

std::string FormatLine(std::span<const Ply> plies) {
  std::vector<std::string> words;
  for (const Ply& ply : plies) words.push_back(FormatOgnPly(ply));
  return fmt::format("{}", fmt::join(words, " "));
}

std::string FormatAnswer(const Game& game, const Answer& answer) {
  const int stones = answer.position.board.Stones();
  std::string text = fmt::format("Rules: {}\nPosition: {} ({} {} on the board)\n\n{}\n",
                                 RulesName(answer.rules), FormatPosition(answer.position), stones,
                                 stones == 1 ? "stone" : "stones", DrawBoard(game));
  if (game.Over()) return text + "The game is over. " + DescribeEnding(game) + '\n';
  const bool exact = answer.bounds.Exact();
  text += fmt::format("{}: {}{}.", exact ? "Value" : "Estimate",
                      FormatBounds(answer.bounds, stones), exact ? ", exact" : "");
  if (exact || answer.position.stores) {  // otherwise the words would only repeat the numbers
    text += fmt::format(" {} {}.", SideName(answer.position.side),
                        DescribeValue(answer.position, answer.bounds));
  }
  if (answer.distance)
    text += ' ' + DescribeDistance(answer.position, answer.bounds.lower, *answer.distance);
  text += "\n\n" + MoveTable(answer);
  if (!answer.progress) {
    text += "\nThe first move is not proved to collect the value. " +
            WhyNotProved(answer.missing, stones);
  }
  return answer.line ? text + '\n' + LineParagraph(*answer.line) : text;
}

std::string FormatAnswerRow(const Answer& answer) {
  const auto result = ProvedResult(answer.position, answer.bounds);
  std::string row =
      fmt::format("{}\t{}\t{}\t{}\t", FormatPosition(answer.position), RulesName(answer.rules),
                  BoundsCell(answer.bounds), result ? ResultName(*result) : "-");
  for (const auto& [ply, bounds] : answer.moves) {
    row += fmt::format("{}={} ", ply.Letter(), BoundsCell(bounds));
  }
  if (answer.moves.empty()) {
    row += "over";
  } else {
    row.pop_back();
  }
  if (answer.line) row += '\t' + FormatLine(answer.line->plies);
  return row + (answer.line && answer.line->Stopped() ? "\tstopped\n" : "\n");
}

}  // namespace awari
