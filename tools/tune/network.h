// The network of engine/evaluation/evaluation.h in floating point, where it can learn.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "engine/evaluation/evaluation.h"
#include "tune/samples.h"

namespace awari {

class Network {
 public:
  explicit Network(Random& random);

  // Stochastic gradient descent on the Huber loss, for as many steps as `passes` over the samples.
  void Fit(std::span<const Sample> samples, int passes, Random& random);

  Weights Rounded() const;

 private:
  using Row = std::array<float, kHiddenUnits>;

  void Learn(const Sample& sample, float rate);

  std::vector<Row> hidden_;
  Row output_{};
};

// How far the engine's evaluation is from the samples on average, in stones.
double MeanError(const Weights& weights, std::span<const Sample> samples);

// The text of engine/evaluation/weights.inc.
std::string FormatWeights(const Weights& weights);

}  // namespace awari
