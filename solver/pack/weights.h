// Fits the weights of a predictor, by Adam's method on the size of its errors.
//
// The guesses are the predictor's own, in integers, and so are the sums of the gradient. Therefore
// the result is the same for any number of threads.
#pragma once

#include <functional>
#include <span>

#include "db/packed/predictor.h"
#include "pack/samples.h"

namespace awari {

// How many samples a fit looks at, going round them several times.
std::uint64_t FittingWork(int stones);

// `advance` gets each share of the work that is done.
void FitWeights(std::span<const BoardSample> samples, const Workers& workers,
                const std::function<void(double)>& advance, Predictor& predictor);

}  // namespace awari
