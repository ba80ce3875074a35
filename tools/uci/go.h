// The arguments of UCI's `go`, and the time that they allow a move.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/engine.h"
#include "game/game.h"

namespace awari {

struct Go {
  std::optional<std::chrono::milliseconds> time;        // for this move
  std::chrono::milliseconds overtime = kUsualOvertime;  // see SearchLimits
  bool on_clock = false;  // `time` is a share of a clock, which has the overtime to spare
  std::optional<int> depth;
  std::optional<std::uint64_t> nodes;
  std::size_t bytes = kUsualSearchBytes;  // for proofs
  PitSet pits = kAllPits;
  bool infinite = false;                // the move is held back until `stop`
  bool ponder = false;                  // the same, or until `ponderhit` starts the limits
  std::vector<std::string> complaints;  // about the words that were passed over
};

// Reads the words after `go`, whatever they are, since the client will wait for a move. South has
// White's clock. With no limit at all, a move takes a second.
Go ParseGo(std::span<const std::string_view> words, const Game& game);

}  // namespace awari
