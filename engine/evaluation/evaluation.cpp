#include "engine/evaluation/evaluation.h"

namespace awari {
namespace {

int RunNetwork(const Weights& weights, const Board& board) {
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

#ifdef __x86_64__
// The same loops, compiled for wider vectors. They are in integers, so the guess is the same.
[[gnu::target("avx2"), gnu::flatten]] int RunNetworkWithAvx2(const Weights& weights,
                                                             const Board& board) {
  return RunNetwork(weights, board);
}
#endif

}  // namespace

const Weights& FittedWeights() {
  static constexpr Weights kWeights = {
#include "engine/evaluation/weights.inc"
  };
  return kWeights;
}

int Evaluate(const Weights& weights, const Board& board) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) return RunNetworkWithAvx2(weights, board);
#endif
  return RunNetwork(weights, board);
}

}  // namespace awari
