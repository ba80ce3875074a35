#include "uci/session.h"

#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <random>
#include <utility>

#include "awari/error.h"
#include "game/notation.h"
#include "game/rule_names.h"
#include "game/text.h"

namespace awari {
namespace {

// A script may send its next command, or end, before the move. Aualé waits 8 s for any answer.
constexpr std::chrono::seconds kPatienceWithSearch{5};

constexpr std::uint64_t Megabytes(int count) { return static_cast<std::uint64_t>(count) << 20; }

}  // namespace

UciSession::UciSession(UciSettings settings, OpenTables open_tables, SendLine send)
    : settings_(std::move(settings)),
      open_tables_(std::move(open_tables)),
      send_(std::move(send)),
      game_(settings_.rules) {}

bool UciSession::Obey(std::string_view line) {
  const bool too_long = line.size() > kLongestUciLine;
  if (line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
  const auto [command, rest] = SplitFirstWord(line);
  if (too_long) {
    send_(fmt::format("info string a line may have {} bytes at most.", kLongestUciLine));
    if (command != "go") return true;
  }
  try {
    if (!command.empty()) Dispatch(command, rest);
  } catch (const std::exception& error) {
    send_("info string " + Printable(error.what()));
  }
  return command != "quit";
}

void UciSession::Dispatch(std::string_view command, std::string_view rest) {
  if (command == "uci") {
    Identify();
  } else if (command == "isready") {
    GetReady();
  } else if (command == "setoption") {
    SetOption(rest);
  } else if (command == "ucinewgame") {
    FinishSearch();
    if (engine_) engine_->Forget();
    game_ = Game(settings_.rules);
  } else if (command == "position") {
    SetPosition(rest);
  } else if (command == "go") {
    StartSearch(rest);
  } else if (command == "stop" || command == "quit") {
    thinker_.reset();
  } else if (command == "ponderhit") {
    if (!thinker_ || !thinker_->PonderHit()) send_("info string ponderhit without go ponder.");
  } else if (command != "debug") {
    throw Error(ErrorCode::kBadInput, fmt::format("unknown command {}.", Quoted(command)));
  }
}

void UciSession::FinishSearch() {
  if (thinker_) thinker_->Wait(kPatienceWithSearch);
  thinker_.reset();
}

void UciSession::Identify() const {
  send_("id name Awari " AWARI_VERSION);
  send_("id author the Awari authors");
  for (const std::string& line : DescribeSettings(settings_)) send_(line);
  send_("uciok");
}

// Solving or expanding a table takes longer than a quick move may, so it is done now.
void UciSession::GetReady() {
  try {
    if (!thinker_) {
      OpenEngine();
      if (settings_.level == kStrongestLevel) engine_->Prepare();
    }
  } catch (const std::exception& error) {
    send_("info string " + Printable(error.what()));
  }
  send_("readyok");
}

void UciSession::SetOption(std::string_view text) {
  const UciSettings wanted = WithOption(settings_, text);
  if (wanted == settings_) return;
  FinishSearch();
  const UciSettings old = std::exchange(settings_, wanted);
  engine_.reset();
  if (wanted.folder != old.folder || wanted.rules != old.rules ||
      wanted.table_megabytes != old.table_megabytes) {
    loader_.reset();
    tables_.reset();
  }
  if (wanted.rules == old.rules) return;
  const Setup setup = ParseSetup(FormatSetup(game_));
  try {
    game_ = GameOf(setup);
  } catch (const Error& error) {
    game_ = Game(wanted.rules);
    send_(fmt::format("info string {} The position is now the start.", Printable(error.what())));
  }
}

void UciSession::SetPosition(std::string_view text) {
  const auto [first, rest] = SplitFirstWord(text);
  game_ = GameOf(ParseSetup(first == "fen" ? rest : text));
}

// Aualé plays on to 25 however few stones were set up, and waits for a move until then.
Game UciSession::GameOf(const Setup& setup) const {
  return PlaySetup(settings_.rules, setup, Majority::kOfFullGame);
}

void UciSession::StartSearch(std::string_view text) {
  Go go = ParseGo(SplitWords(text), game_);
  go.bytes = Megabytes(settings_.hash_megabytes);
  FinishSearch();
  for (const std::string& complaint : go.complaints) send_("info string " + complaint);
  try {
    OpenEngine();
    // Again after each pass, for the tables that have been built or replaced since.
    if (settings_.level == kStrongestLevel && (!loader_ || loader_->Done())) {
      loader_ = std::make_unique<TableLoader>(*tables_);
    }
    thinker_ =
        std::make_unique<Thinker>(*engine_, loader_.get(), game_, go, settings_.level, send_);
  } catch (const std::exception& error) {
    send_(MoveLine(game_, ChooseWithoutTables(game_, {.pits = go.pits}, error, send_)));
  }
}

void UciSession::OpenEngine() {
  if (!tables_) {
    tables_ = open_tables_(settings_.folder, settings_.rules, Megabytes(settings_.table_megabytes),
                           /*load_on_use=*/false);
    send_(fmt::format("info string rules {}, tables up to {} stones", RulesName(settings_.rules),
                      tables_->CoveredStones()));
  }
  tables_->Refresh();
  if (engine_) return;
  engine_ = std::make_unique<Engine>(
      *tables_, EngineOptions{.threads = settings_.threads,
                              .hash_bytes = Megabytes(settings_.hash_megabytes),
                              .seed = std::random_device()()});
}

}  // namespace awari
