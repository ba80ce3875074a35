// The arguments of UCI's `go`, and the time that they allow a move.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "game/position.h"

namespace awari {

struct Go {
  std::optional<std::chrono::milliseconds> time;  // for this move
  std::optional<int> depth;
  std::optional<std::uint64_t> nodes;
  bool infinite = false;  // the move is held back until `stop`
  bool ponder = false;    // the same, or until `ponderhit` starts the limits
};

// Reads the words after `go`. South has White's clock. With no limit at all, a move takes a second.
// Throws Error(kBadInput).
Go ParseGo(std::span<const std::string_view> words, Side mover);

}  // namespace awari
