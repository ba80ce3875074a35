#include "solver/geometry/crossing_plan.h"

#include <algorithm>
#include <limits>

namespace awari {
namespace {

constexpr std::uint32_t kNoSource = std::numeric_limits<std::uint32_t>::max();

}  // namespace

std::size_t CaptureRowOffset(int far_stones, int captured) {
  std::size_t offset = 0;
  for (int fewer = kLeastCapture; fewer < captured && fewer <= far_stones; ++fewer) {
    offset += Padded(HalfCount(far_stones - fewer));
  }
  return offset;
}

CrossingPlan::CrossingPlan(Rules rules, int opponent_stones, Crossing crossing,
                           std::span<const HalfOrder> orders) {
  const int far_stones = opponent_stones + crossing.stones;
  const HalfOrder& before = orders[opponent_stones];
  const HalfOrder& after = orders[far_stones];
  std::array<std::size_t, kMostCapture + 1> offsets{};
  for (int captured = kLeastCapture; captured <= kMostCapture; ++captured) {
    offsets[captured] = CaptureRowOffset(far_stones, captured);
  }

  // In lexicographic order, in which the captures of one size come out nearly sorted by source.
  constexpr std::size_t kStepColumns = 2 * ShuffleStep::kWindow;
  std::vector<std::uint32_t> sources(Padded(before.Size()), kNoSource);
  std::array<std::vector<Capture>, kMostCapture + 1> captures;
  for (std::size_t rank = 0; rank < before.Size(); ++rank) {
    const std::uint32_t column = before.PlaceOfRank(rank);
    const Landing landing = Land(rules, before.At(column), crossing);
    if (Starves(rules, landing)) {
      starved_.push_back(column);
    } else if (landing.captured > 0) {
      captures[landing.captured].push_back(
          {static_cast<std::uint32_t>(offsets[landing.captured] + HalfRank(landing.far)), column});
    } else {
      sources[column] = after.PlaceOf(landing.far);
    }
  }
  for (const auto& some : captures) captures_.insert(captures_.end(), some.begin(), some.end());
  captures_.shrink_to_fit();

  for (std::size_t column = 0; column < sources.size(); column += kStepColumns) {
    if (column % kTileColumns == 0) tile_begin_.push_back(steps_.size());
    AddSteps(column % kTileColumns, std::span(sources).subspan(column, kStepColumns),
             Padded(after.Size()));
  }
  tile_begin_.push_back(steps_.size());
  steps_.shrink_to_fit();

  std::size_t last_line = kNoSource;
  for (const std::uint32_t source : sources) {
    if (source == kNoSource || source / kLanes == last_line) continue;
    last_line = source / kLanes;
    ++source_lines_;
  }
}

// Sources ascend, so opening a window at the first one not yet picked takes the fewest steps.
void CrossingPlan::AddSteps(std::size_t column, std::span<const std::uint32_t> sources,
                            std::size_t row_length) {
  constexpr std::size_t kWindow = ShuffleStep::kWindow;
  const std::size_t first_step = steps_.size();
  for (std::size_t side = 0; side < 2; ++side) {
    std::size_t next_step = first_step;
    std::size_t window_end = 0;
    for (std::size_t lane = side * kWindow; lane < (side + 1) * kWindow; ++lane) {
      const std::uint32_t source = sources[lane];
      if (source == kNoSource) continue;
      if (source >= window_end) {
        const auto window = std::min<std::uint32_t>(source, row_length - kWindow);
        if (next_step == steps_.size()) {
          steps_.push_back({{}, {window, window}, static_cast<std::uint32_t>(column)});
          steps_.back().picks.fill(ShuffleStep::kNothing);
        }
        steps_[next_step++].windows[side] = window;
        window_end = window + kWindow;
      }
      ShuffleStep& step = steps_[next_step - 1];
      step.picks[lane] = static_cast<std::uint8_t>(source - step.windows[side]);
    }
  }
}

std::size_t CrossingPlan::Bytes() const {
  return steps_.size() * sizeof(ShuffleStep) + captures_.size() * sizeof(Capture);
}

}  // namespace awari
