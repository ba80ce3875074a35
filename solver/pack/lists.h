// The other half of a predictor: which value each rank stands for.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "db/packed/predictor.h"
#include "db/packed/rank_codes.h"
#include "pack/samples.h"

namespace awari {

// The lists of a predictor, turned round.
class Ranker {
 public:
  explicit Ranker(const Predictor& predictor);

  // Arithmetic alone, so that a loop over it is vectorised.
  static std::uint8_t KeyOf(std::int8_t value, bool exit_is_best) {
    return static_cast<std::uint8_t>(2 * (value + kMaxStones) + (exit_is_best ? 1 : 0));
  }
  std::int8_t RankOf(std::size_t list, std::size_t key) const { return ranks_[list * kKeys + key]; }

 private:
  static constexpr std::size_t kKeys = 256;

  std::vector<std::int8_t> ranks_;
};

// Orders each list by what the samples with that guess are worth, once the weights are fitted.
// Returns the codes that suit the ranks which that gives.
RankCodes FitLists(std::span<const BoardSample> samples, const Workers& workers,
                   Predictor& predictor);

}  // namespace awari
