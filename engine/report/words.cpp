#include "engine/report/words.h"

#include <fmt/format.h>

#include <array>
#include <cstdlib>

#include "game/notation.h"

namespace awari {
namespace {

std::string DescribeGain(Bounds bounds, int stones_on_board) {
  const int stones = bounds.estimate;
  const std::string about = bounds.Exact() ? "" : "about ";
  std::string gain = stones == 0 ? about + "breaks even"
                                 : fmt::format("{} {}{}", stones > 0 ? "gains" : "gives up", about,
                                               std::abs(stones));
  if (bounds.Exact()) return gain;
  const auto [lower, upper] = WorthShowing(bounds, stones_on_board);
  if (lower && upper) return fmt::format("{}; proved between {:+} and {:+}", gain, *lower, *upper);
  if (lower) return fmt::format("{}; proved at least {:+}", gain, *lower);
  return upper ? fmt::format("{}; proved at most {:+}", gain, *upper) : gain;
}

std::string DescribeMargin(int lower, int upper, int estimate) {
  if (lower == upper) {
    if (lower == 0) return "draws";
    return fmt::format("{} by {}", lower > 0 ? "wins" : "loses", std::abs(lower));
  }
  if (lower > 0) return fmt::format("wins by at least {}; about {}", lower, estimate);
  if (upper < 0) return fmt::format("loses by at least {}; about {}", -upper, -estimate);
  const std::string guess = estimate == 0 ? "about level"
                                          : fmt::format("about {} {}", std::abs(estimate),
                                                        estimate > 0 ? "ahead" : "behind");
  if (lower == 0) return "at least draws; " + guess;
  if (upper == 0) return "at best draws; " + guess;
  return "is " + guess + "; the result is not proved";
}

}  // namespace

std::string_view ResultName(Result result) {
  constexpr std::array<std::string_view, 3> kNames = {"loss", "draw", "win"};
  return kNames[static_cast<int>(result)];
}

std::optional<Result> ProvedResult(const Position& position, Bounds bounds) {
  if (!position.stores) return {};
  const Result worst = ResultOfMargin(MoversLead(position) + bounds.lower);
  const Result best = ResultOfMargin(MoversLead(position) + bounds.upper);
  return worst == best ? std::optional(worst) : std::nullopt;
}

ShownBounds WorthShowing(Bounds bounds, int stones) {
  constexpr int kFarthest = 12;
  ShownBounds shown;
  if (bounds.lower > -stones && bounds.estimate - bounds.lower <= kFarthest)
    shown.lower = bounds.lower;
  if (bounds.upper < stones && bounds.upper - bounds.estimate <= kFarthest)
    shown.upper = bounds.upper;
  return shown;
}

std::string DescribeValue(const Position& position, Bounds bounds) {
  if (!position.stores) return DescribeGain(bounds, position.board.Stones());
  const int lead = MoversLead(position);
  return DescribeMargin(lead + bounds.lower, lead + bounds.upper, lead + bounds.estimate);
}

std::string DescribeDistance(const Position& position, int value, Distance distance) {
  return fmt::format(
      "{} makes progress {} {} {}.", SideName(value > 0 ? position.side : Other(position.side)),
      distance.shortest ? "in" : "within", distance.plies, distance.plies == 1 ? "ply" : "plies");
}

std::optional<std::string> DescribeGap(const Board& board, const Analysis& analysis) {
  if (!analysis.missing || *analysis.missing >= board.Stones()) return {};
  return fmt::format(
      "The table of {} stones is missing, so play may not be perfect. "
      "'awari build' makes it.",
      *analysis.missing);
}

}  // namespace awari
