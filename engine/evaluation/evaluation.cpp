#include "engine/evaluation/evaluation.h"

namespace awari {

const Weights& FittedWeights() {
  static constexpr Weights kWeights = {
#include "engine/evaluation/weights.inc"
  };
  return kWeights;
}

int Evaluate(const Weights& weights, const Board& board) {
  HiddenRow sums{};
  ForEachFeature(board, [&](int feature) {
    for (int unit = 0; unit < kHiddenUnits; ++unit) {
      sums[unit] = static_cast<std::int16_t>(sums[unit] + weights.hidden[feature][unit]);
    }
  });
  int output = 0;
  for (int unit = 0; unit < kHiddenUnits; ++unit) {
    output += std::max<std::int16_t>(sums[unit], 0) * weights.output[unit];
  }
  const int most = board.Stones() * kCentistones;
  const auto guess = std::int64_t{output} * kCentistones / (kHiddenScale * kOutputScale);
  return static_cast<int>(std::clamp<std::int64_t>(guess, -most, most));
}

}  // namespace awari
