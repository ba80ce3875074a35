#include "uci/thinker.h"

#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <utility>

#include "engine/evaluation/evaluation.h"
#include "engine/report/answer.h"
#include "game/text.h"

namespace awari {
namespace {

std::string Letters(const Game& game, const std::vector<int>& pits) {
  std::string letters;
  Side side = game.Current().side;
  for (const int pit : pits) letters += PitLetter(std::exchange(side, Other(side)), pit);
  return letters;
}

// The score is the final margin that the engine expects, the stores included.
std::string InfoLine(const Game& game, const Analysis& analysis, Deadline::Clock::duration time) {
  const std::chrono::duration<double> seconds = time;
  const int lead = SituationOf(game).lead.value_or(0);
  return fmt::format("info depth {} score cp {} nodes {} nps {:.0f} time {:.0f} pv {}",
                     std::max(analysis.depth, 1), lead * kCentistones + analysis.centistones,
                     analysis.nodes, analysis.nodes / std::max(seconds.count(), 1e-6),
                     seconds.count() * 1000, Letters(game, analysis.line));
}

}  // namespace

std::string MoveLine(const Game& game, const Analysis& analysis) {
  const std::string letters = Letters(game, analysis.line);
  if (letters.empty()) return "bestmove 0000";
  Game after = game;
  after.Play(analysis.line.front());
  if (letters.size() == 1 || after.Over()) return fmt::format("bestmove {}", letters[0]);
  return fmt::format("bestmove {} ponder {}", letters[0], letters[1]);
}

Analysis ChooseWithoutTables(const Game& game, const SearchLimits& limits,
                             const std::exception& failure, const SendLine& send) {
  send(fmt::format("info string {} This move is made without the tables.",
                   Printable(failure.what())));
  if (game.Over()) return {};
  const Tablebase none({.rules = game.GetRules()});
  return Engine(none).Choose(SituationOf(game), limits, kStrongestLevel - 1);
}

Thinker::Thinker(Engine& engine, const TableLoader* loader, Game game, const Go& go, int level,
                 const SendLine& send)
    : engine_(engine),
      loader_(loader),
      game_(std::move(game)),
      go_(go),
      level_(level),
      send_(send),
      holding_(go.infinite || go.ponder),
      run_(std::async(std::launch::async, &Thinker::Run, this, release_.get_future())) {}

Thinker::~Thinker() {
  stopped_ = true;
  if (holding_) Release(false);
  run_.wait();
}

bool Thinker::PonderHit() {
  if (!go_.ponder || !holding_) return false;
  if (!go_.infinite) Release(true);
  return true;
}

void Thinker::Wait(std::chrono::milliseconds time) const {
  if (!holding_) run_.wait_for(time);
}

void Thinker::Release(bool search_on) {
  holding_ = false;
  released_ = true;
  release_.set_value(search_on);
}

void Thinker::Run(std::future<bool> release) {
  Analysis analysis;
  const bool held = go_.infinite || go_.ponder;
  if (held) analysis = Search({.budget = {{.stop = &released_}}});
  // After a ponder hit the search starts again, and finds its earlier work in the hash table.
  if (!held || release.get()) {
    const Deadline deadline =
        go_.time ? Deadline::After(*go_.time, &stopped_) : Deadline{.stop = &stopped_};
    analysis = Search({.budget = {deadline, go_.nodes.value_or(kAnyNodes)}, .depth = go_.depth});
  }
  send_(MoveLine(game_, analysis));
}

// They are worth half of the move's time or, where they will settle the move, a clock's overtime.
bool Thinker::AwaitTables(const Deadline& move_ends) const {
  if (loader_ == nullptr) return false;
  const Board board = game_.Current().board;
  const bool needed = loader_->WillBringTableOf(board);
  Deadline patience = move_ends.Share(0.5);
  if (needed && go_.on_clock)
    patience.at = std::max(patience.at, Deadline::Clock::now() + go_.overtime);
  const bool ready = loader_->Await(board, patience);
  if (needed && !ready) {
    send_("info string loading the tables, so this move is a guess. isready waits for them.");
  }
  return ready;
}

Analysis Thinker::Search(SearchLimits limits) const {
  if (game_.Over()) return {};
  const auto start = Deadline::Clock::now();
  std::uint64_t reported_nodes = UINT64_MAX;
  const auto report = [&](const Analysis& analysis) {
    if (std::exchange(reported_nodes, analysis.nodes) == analysis.nodes) return;
    send_(InfoLine(game_, analysis, Deadline::Clock::now() - start));
  };
  limits.on_depth = report;
  limits.budget.bytes = go_.bytes;
  limits.pits = go_.pits;
  limits.overtime = go_.overtime;
  Analysis analysis;
  bool had_all_tables = false;
  try {
    had_all_tables = AwaitTables(limits.budget.deadline);
    analysis = engine_.Choose(SituationOf(game_), limits, level_);
  } catch (const std::exception& error) {
    analysis = ChooseWithoutTables(game_, limits, error, send_);
  }
  // While they are loading, a table that is missing may be on its way.
  const auto note = DescribeGap(game_.Current().board, analysis);
  if (note && had_all_tables) send_("info string " + *note);
  report(analysis);
  return analysis;
}

}  // namespace awari
