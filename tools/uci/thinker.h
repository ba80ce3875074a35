// One `go`, on a thread of its own so that the session can still hear `stop` and `isready`.
#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <future>
#include <string>

#include "engine/engine.h"
#include "game/game.h"
#include "uci/go.h"

namespace awari {

// Writes one line to the client. It is called from two threads, and must not throw.
using SendLine = std::function<void(const std::string&)>;

class Thinker {
 public:
  // Starts at once, and sends exactly one `bestmove` before it is destroyed. Keeps the references.
  Thinker(Engine& engine, Game game, const Go& go, int level, const SendLine& send);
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
  Analysis Search(SearchLimits limits) const;
  void Release(bool search_on);

  Engine& engine_;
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
