#include "cli/play_session.h"

#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <utility>

#include "awari/error.h"
#include "cli/answer_text.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/record_file.h"
#include "game/notation.h"
#include "game/rule_names.h"
#include "game/text.h"

namespace awari {
namespace {

constexpr std::size_t kMostTypedBytes = 8192;

constexpr std::string_view kPlayHelp =
    "  A to F     sow that pit of yours, in either letter case\n"
    "  hint       show the best move and what it is worth\n"
    "  go         let the computer make this move\n"
    "  undo       take back your last move\n"
    "  save FILE  write the game as OGN\n"
    "  load FILE  go on from the end of a saved game\n"
    "  new        start again\n"
    "  board      draw the board again\n"
    "  quit\n";

std::string Today() {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  localtime_r(&now, &local);
  return fmt::format("{}.{:02}.{:02}", local.tm_year + 1900, local.tm_mon + 1, local.tm_mday);
}

// The rest of the line, without the quotes that a shell would have needed.
std::string TypedPath(std::string_view command, std::string_view rest) {
  if (rest.size() >= 2 && (rest[0] == '"' || rest[0] == '\'') && rest.back() == rest[0]) {
    rest = rest.substr(1, rest.size() - 2);
  }
  if (!rest.empty() && rest != "-") return std::string(rest);
  throw Error(ErrorCode::kBadInput, fmt::format("Name a file, as in '{} game.ogn'.", command));
}

}  // namespace

PlaySession::PlaySession(Game game, PlayOptions options, TablesByRules& tables)
    : game_(std::move(game)), options_(std::move(options)), tables_(tables) {}

void PlaySession::Run() {
  const bool has_people = !options_.computer.south || !options_.computer.north;
  if (has_people) Print("Type a pit's letter to sow it, or 'help'.\n");
  Begin(game_);
  Input input("-");
  while (true) {
    while (ComputersTurn() && !Stopped()) PlayComputersMove();
    if (!has_people || Stopped()) return;
    Print("{}> ",
          game_.Over() ? "Game over (save, undo, new or quit)" : SideName(game_.Current().side));
    const auto line = input.ReadLine(kMostTypedBytes);
    if (!line || isatty(STDIN_FILENO) == 0) Print("\n");  // where no terminal has echoed one
    try {
      if (!line || !Obey(*line)) return;
    } catch (const Error& error) {
      if (error.Code() != ErrorCode::kBadInput && error.Code() != ErrorCode::kSystem) throw;
      Print("{}\n", error.what());
    }
  }
}

bool PlaySession::Obey(std::string_view line) {
  if (line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
  line = Trimmed(line);
  const auto [command, rest] = SplitFirstWord(line);
  if (command == "quit" || command == "q" || command == "exit") return false;
  if (command == "help" || command == "?") {
    WriteOutput(kPlayHelp);
  } else if (command == "hint") {
    Hint();
  } else if (command == "go") {
    PlayComputersMove();
  } else if (command == "undo") {
    Undo();
  } else if (command == "save") {
    Save(TypedPath(command, rest));
  } else if (command == "load") {
    Load(TypedPath(command, rest));
  } else if (command == "new") {
    Begin(Game(game_.GetRules(), game_.Start()));
  } else if (command == "board") {
    ShowBoard();
  } else if (!line.empty()) {
    PlayTyped(line);
  }
  return true;
}

void PlaySession::PlayTyped(std::string_view word) {
  const auto pit = word.size() == 1 ? PitOfLetter(word[0]) : std::nullopt;
  if (!pit) {
    throw Error(ErrorCode::kBadInput,
                Quoted(word) + " is no pit or command. Type one letter from A to F, or 'help'.");
  }
  Announce(game_.Play(*pit));
}

SearchLimits PlaySession::PrepareSearch(int level) {
  if (game_.Over()) throw Error(ErrorCode::kBadInput, "The game is over.");
  tables_.Refresh();
  if (level == kStrongestLevel) PrepareTables(tables_[game_.GetRules()], game_.Current().board);
  return {Budget::For(options_.time, options_.stop)};
}

void PlaySession::PlayComputersMove() {
  FlushOutput();
  const SearchLimits limits = PrepareSearch(options_.level);
  const Analysis choice = engine_->Choose(SituationOf(game_), limits, options_.level);
  if (const auto note = DescribeGap(game_.Current().board, choice)) Print("{}\n", *note);
  if (!Stopped()) Announce(game_.Play(choice.moves.front().move.pit));
}

void PlaySession::Announce(const Ply& ply) const {
  Print("{} plays {}\n", PlayerName(ply.side), FormatPly(ply));
  ShowBoard();
}

void PlaySession::Hint() {
  const SearchLimits limits = PrepareSearch(kStrongestLevel);
  const Analysis analysis = engine_->Analyse(SituationOf(game_), limits);
  const Position position = game_.Current();
  Print("Hint: {}. {} {}.\n", FormatPly(PlyOf(position, analysis.moves.front().move)),
        SideName(position.side), DescribeValue(position, analysis.bounds));
  if (const auto note = DescribeGap(position.board, analysis)) Print("{}\n", *note);
}

// Back to a person's last move, or the computer would at once play its own again.
void PlaySession::Undo() {
  const auto by_a_person = [&](const Ply& ply) { return !options_.computer[ply.side]; };
  if (std::ranges::none_of(game_.Plies(), by_a_person)) {
    throw Error(ErrorCode::kBadInput, "There is no move of yours to take back.");
  }
  for (bool done = false; !done; game_.Undo()) {
    done = by_a_person(game_.Plies().back());
    Print("Took back {}\n", FormatPly(game_.Plies().back()));
  }
  ShowBoard();
}

void PlaySession::Save(const std::string& path) const {
  std::vector<Tag> tags = {{"Date", Today()}};
  for (const Side side : {Side::kSouth, Side::kNorth}) {
    const std::string unnamed =
        options_.computer[side] ? fmt::format("Computer, level {}", options_.level) : "?";
    const std::string& name = options_.names[side];
    tags.push_back({std::string(SideName(side)), name.empty() ? unnamed : name});
  }
  WriteRecordFile(path, game_, tags);
  Print("Saved to {}\n", Printable(path));
}

void PlaySession::Load(const std::string& path) {
  const std::vector<Record> records = ReadRecordFile(path);
  const Record& record = records.front();
  Replay replay = ReplayRecord(record.rules.value_or(game_.GetRules()), record, options_.digits);
  if (!replay.fault.empty()) {
    throw Error(ErrorCode::kBadInput, fmt::format("{}, {}", Printable(path), replay.fault));
  }
  for (const Side side : {Side::kSouth, Side::kNorth}) {
    options_.names[side] = TagValue(record, SideName(side));
  }
  Print("Loaded {}{}\n", records.size() > 1 ? "the first game of " : "", Printable(path));
  Begin(std::move(replay.game));
}

void PlaySession::Begin(Game game) {
  game_ = std::move(game);
  ++options_.engine.seed;  // or a weak level would repeat its mistakes game after game
  engine_.emplace(tables_[game_.GetRules()], options_.engine);
  Print("Rules: {}\n", RulesName(game_.GetRules()));
  ShowBoard();
}

void PlaySession::ShowBoard() const {
  Print("\n{}\n", DrawBoard(game_));
  if (!game_.Over()) return;
  Print("{}\nFinal score: {}\n", DescribeEnding(game_), FormatScore(game_.GetScore()));
}

std::string PlaySession::PlayerName(Side side) const {
  const std::string& name = options_.names[side];
  if (name.empty() && !options_.computer[side]) return std::string(SideName(side));
  return fmt::format("{} ({})", SideName(side), name.empty() ? "computer" : Printable(name));
}

}  // namespace awari
