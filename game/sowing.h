// A move in two independent steps: Sow sees only the mover's row, and Land only the opponent's.
// All that passes between them is a Crossing, which is what lets the solver play one move on a
// whole row of boards at once.
#pragma once

#include <array>
#include <cstdint>

#include "awari/board.h"
#include "awari/rules.h"

namespace awari {

inline constexpr int kLeastCapture = 2;
inline constexpr int kMostCapture = 3 * kRowPits;

// What a sowing does to the opponent's row.
struct Crossing {
  int stones = 0;      // dropped there, one a pit from its first pit on, lap after lap
  bool lands = false;  // the last stone of the sowing is one of them

  constexpr bool operator==(const Crossing&) const = default;
};

struct Sowing {
  Half own;  // the mover's row afterwards
  Crossing crossing;
};

struct Landing {
  Half far;  // the opponent's row afterwards, less what was captured
  int captured = 0;
};

// The pit after `at` in a sowing that emptied `origin`, which every lap skips. Pits are 0 to 11.
constexpr int NextSownPit(int origin, int at) {
  const int next = (at + 1) % kBoardPits;
  return next == origin ? (next + 1) % kBoardPits : next;
}

// kDrops[pit][stones]: where those stones fall, as the sowing of an otherwise empty row.
inline constexpr auto kDrops = [] {
  std::array<std::array<Sowing, kMaxStones + 1>, kRowPits> drops{};
  for (int pit = 0; pit < kRowPits; ++pit) {
    Sowing sowing;
    for (int stones = 1, at = pit; stones <= kMaxStones; ++stones) {
      at = NextSownPit(pit, at);
      sowing.crossing.lands = at >= kRowPits;
      if (sowing.crossing.lands) {
        ++sowing.crossing.stones;
      } else {
        sowing.own = sowing.own + Half::InPit(at, 1);
      }
      drops[pit][stones] = sowing;
    }
  }
  return drops;
}();

// kSpread[stones]: what that many crossing stones add to the opponent's row.
inline constexpr auto kSpread = [] {
  std::array<Half, kMaxStones + 1> spread{};
  for (int stones = 1; stones <= kMaxStones; ++stones) {
    spread[stones] = spread[stones - 1] + Half::InPit((stones - 1) % kRowPits, 1);
  }
  return spread;
}();

// Whether no pit of `part` holds more than the same pit of `whole`, so that a sowing of `part` can
// be taken back.
constexpr bool Covers(Half whole, Half part) {
  constexpr std::uint64_t kTopBits = 0x808080808080;
  return (((whole.Bytes() | kTopBits) - part.Bytes()) & kTopBits) == kTopBits;
}

constexpr Sowing Sow(Half own, int pit) {
  const Sowing& drops = kDrops[pit][own[pit]];
  return {own.Without(pit) + drops.own, drops.crossing};
}

constexpr Landing Land(Rules rules, Half far, Crossing crossing) {
  const Landing sown{far + kSpread[crossing.stones]};
  if (!crossing.lands) return sown;
  Landing taken = sown;
  for (int pit = (crossing.stones - 1) % kRowPits; pit >= 0; --pit) {
    const int stones = taken.far[pit];
    if (stones != 2 && stones != 3) break;
    taken = {taken.far.Without(pit), taken.captured + stones};
  }
  // Oware plays a capture of the whole row, but it takes nothing.
  return rules == Rules::kOware && taken.far.Empty() ? sown : taken;
}

// Whether the rules object to a move for leaving the opponent nothing to play.
constexpr bool Starves(Rules rules, const Landing& landing) {
  return rules != Rules::kZodi && landing.far.Empty();
}

}  // namespace awari
