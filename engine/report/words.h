// Results and values, as people are told them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "awari/bounds.h"
#include "engine/situation.h"
#include "game/position.h"

namespace awari {

enum class Result : std::uint8_t { kLoss, kDraw, kWin };

constexpr Result ResultOfMargin(int margin) {
  return margin > 0 ? Result::kWin : (margin < 0 ? Result::kLoss : Result::kDraw);
}

// Requires that the stores are known.
inline int MoversLead(const Position& position) { return position.stores->LeadOf(position.side); }

// "loss", "draw" or "win".
std::string_view ResultName(Result result);

// For the player to move. Empty if the stores are unknown or the bounds do not settle it.
std::optional<Result> ProvedResult(const Position& position, Bounds bounds);

struct ShownBounds {
  std::optional<int> lower;
  std::optional<int> upper;
};

// The bounds that tell a person something: not those that the stones on the board give anyway, nor
// those far from the estimate.
ShownBounds WorthShowing(Bounds bounds, int stones);

// In plain words, with the mover as their subject: "wins by at least 2; about 4". Where the stores
// are unknown it speaks of the stones still to be captured: "gains 3".
std::string DescribeValue(const Position& position, Bounds bounds);

// "North makes progress in 4 plies."
std::string DescribeDistance(const Position& position, int value, Distance distance);

// Where a table of fewer stones than the board's was wanted and is not there, a sentence that says
// so. To be beyond the tables is usual, and gets none.
std::optional<std::string> DescribeGap(const Board& board, const Analysis& analysis);

}  // namespace awari
