// One `go`, on a thread of its own so that the session can still hear `stop` and `isready`.
#pragma once

#include <atomic>
#include <chrono>
#include <exception>
#include <functional>
#include <future>
#include <string>

#include "engine/engine.h"
#include "game/game.h"
#include "uci/go.h"
#include "uci/table_loader.h"

namespace awari {

// Writes one line to the client. It is called from two threads, and must not throw.
using SendLine = std::function<void(const std::string&)>;

// "bestmove ..." for the analysis of that game.
std::string MoveLine(const Game& game, const Analysis& analysis);

// For when the engine has failed and the client is waiting. It says why, and needs neither tables
// nor threads nor much memory.
Analysis ChooseWithoutTables(const Game& game, const SearchLimits& limits,
                             const std::exception& failure, const SendLine& send);

class Thinker {
 public:
  // Starts at once, and sends exactly one `bestmove` before it is destroyed. Keeps the references.
  // `loader` is null at a level that uses no tables.
  Thinker(Engine& engine, const TableLoader* loader, Game game, const Go& go, int level,
          const SendLine& send);
  // Stops the search, and waits for its move.
  ~Thinker();
  Thinker(const Thinker&) = delete;
  Thinker& operator=(const Thinker&) = delete;

  // The opponent played the expected move, so the limits now count. False if it was not pondering.
  bool PonderHit();

  // Waits that long at most for a search that ends by itself.
  void Wait(std::chrono::milliseconds time) const;

 private:
  void Run(std::future<bool> release);
  bool AwaitTables(const Deadline& move_ends) const;
  Analysis Search(SearchLimits limits) const;
  void Release(bool search_on);

  Engine& engine_;
  const TableLoader* loader_;
  const Game game_;
  const Go go_;
  const int level_;
  const SendLine& send_;

  // An infinite or pondering search holds its move back until it is released.
  bool holding_;
  std::promise<bool> release_;  // true to search on within the limits
  std::atomic<bool> released_ = false;
  std::atomic<bool> stopped_ = false;
  std::future<void> run_;
};

}  // namespace awari
