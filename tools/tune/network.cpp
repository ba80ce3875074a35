#include "tune/network.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace awari {
namespace {

constexpr float kFirstRate = 0.002F;   // falls evenly to 0
constexpr float kLargestError = 2.0F;  // in stones; a larger one pulls no harder

// From -1 to 1.
float Noise(Random& random) { return static_cast<float>(random() % 2001) / 1000 - 1; }

}  // namespace

// A pit's weights start as a line in its stones, which suits the full pits that are seldom seen.
Network::Network(Random& random) : hidden_(kFeatures) {
  for (int unit = 0; unit < kHiddenUnits; ++unit) {
    output_[unit] = 0.3F * Noise(random);
    for (int pit = 0; pit < kBoardPits; ++pit) {
      const float slope = 0.05F * Noise(random);
      for (int stones = 0; stones < kPitFeatures; ++stones) {
        hidden_[pit * kPitFeatures + stones][unit] = slope * stones + 0.05F * Noise(random);
      }
    }
  }
}

void Network::Fit(std::span<const Sample> samples, int passes, Random& random) {
  const std::size_t steps = samples.size() * passes;
  for (std::size_t step = 0; step < steps; ++step) {
    const float left = static_cast<float>(steps - step) / static_cast<float>(steps);
    Learn(samples[random() % samples.size()], kFirstRate * left);
  }
}

void Network::Learn(const Sample& sample, float rate) {
  Row sums{};
  ForEachFeature(sample.board, [&](int feature) {
    for (int unit = 0; unit < kHiddenUnits; ++unit) sums[unit] += hidden_[feature][unit];
  });
  float guess = 0;
  for (int unit = 0; unit < kHiddenUnits; ++unit) {
    sums[unit] = std::max(sums[unit], 0.0F);
    guess += sums[unit] * output_[unit];
  }

  const float step = rate * std::clamp(sample.stones - guess, -kLargestError, kLargestError);
  Row change;
  for (int unit = 0; unit < kHiddenUnits; ++unit) {
    change[unit] = (sums[unit] > 0 ? step : 0) * output_[unit];
    output_[unit] += step * sums[unit];
  }
  ForEachFeature(sample.board, [&](int feature) {
    for (int unit = 0; unit < kHiddenUnits; ++unit) hidden_[feature][unit] += change[unit];
  });
}

Weights Network::Rounded() const {
  const auto rounded = [](const Row& row, int scale) {
    HiddenRow whole{};
    for (int unit = 0; unit < kHiddenUnits; ++unit) {
      whole[unit] = static_cast<std::int16_t>(std::lround(row[unit] * scale));
    }
    return whole;
  };
  Weights weights{.output = rounded(output_, kOutputScale)};
  for (int feature = 0; feature < kFeatures; ++feature) {
    weights.hidden[feature] = rounded(hidden_[feature], kHiddenScale);
  }
  return weights;
}

double MeanError(const Weights& weights, std::span<const Sample> samples) {
  double sum = 0;
  for (const auto& [board, stones] : samples) {
    sum += std::abs(static_cast<double>(Evaluate(weights, board)) / kCentistones - stones);
  }
  return sum / static_cast<double>(samples.size());
}

std::string FormatWeights(const Weights& weights) {
  std::string text = "// Written by awari-tune; see docs/engine.md. A line for each feature.\n{{\n";
  for (const HiddenRow& row : weights.hidden) text += fmt::format("{{{}}},\n", fmt::join(row, ","));
  return text + fmt::format("}}}},\n{{{}}},\n", fmt::join(weights.output, ","));
}

}  // namespace awari
