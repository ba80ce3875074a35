// What one Crossing does to every half that the opponent may have, worked out once by the rules of
// game/ and then replayed on each row whose move crosses in that way.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "solver/geometry/half_order.h"

namespace awari {

// Fills 32 columns of a tile from two 16-byte windows of the source row, one for each 16 columns.
struct ShuffleStep {
  static constexpr std::size_t kWindow = 16;
  static constexpr std::uint8_t kNothing = 0x80;

  std::array<std::uint8_t, 2 * kWindow> picks;  // a byte of the window, or kNothing
  std::array<std::uint32_t, 2> windows;         // where they start in the source row
  std::uint32_t column;                         // within the tile
};

inline constexpr int kLeastCapture = 2;
inline constexpr int kMostCapture = 3 * kRowPits;

// A capture row lays side by side one row of each smaller table, for 2, 3, … captured stones, each
// in lexicographic order. This is where a part starts, when the opponent has `far_stones` before
// the capture. One past the largest capture gives the length of the row.
std::size_t CaptureRowOffset(int far_stones, int captured);

struct Capture {
  std::uint32_t source;  // in the capture row
  std::uint32_t column;
};

class CrossingPlan {
 public:
  // Starving moves are in neither the steps nor the captures.
  CrossingPlan(Rules rules, int opponent_stones, Crossing crossing,
               std::span<const HalfOrder> orders);

  // Where the move is legal and captures nothing.
  std::span<const ShuffleStep> QuietSteps(std::size_t tile) const {
    return std::span(steps_).subspan(tile_begin_[tile], tile_begin_[tile + 1] - tile_begin_[tile]);
  }
  // The cache lines of the source row that the steps read.
  std::size_t SourceLines() const { return source_lines_; }
  // By source.
  const std::vector<Capture>& Captures() const { return captures_; }
  const std::vector<std::uint32_t>& StarvedColumns() const { return starved_; }

  std::size_t Bytes() const;

 private:
  void AddSteps(std::size_t column, std::span<const std::uint32_t> sources, std::size_t row_length);

  std::vector<ShuffleStep> steps_;
  std::vector<std::uint32_t> tile_begin_;
  std::size_t source_lines_ = 0;
  std::vector<Capture> captures_;
  std::vector<std::uint32_t> starved_;
};

}  // namespace awari
