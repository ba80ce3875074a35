#include "db/packed/predictor.h"

namespace awari {

Predictor::Units Predictor::Sum(const Rows& rows) const {
  Units sums;
  for (std::size_t unit = 0; unit < kUnits; ++unit) {
    std::int16_t sum = 0;
    for (const std::size_t row : rows) sum = static_cast<std::int16_t>(sum + weights[row][unit]);
    sums[unit] = sum;
  }
  return sums;
}

std::int16_t Predictor::Guess(const Units& mover, const Units& opponent) {
  std::uint16_t guess = 0;
  for (std::size_t plus = 0, minus = kUnits / 2; minus < kUnits; ++plus, ++minus) {
    guess += std::max(mover[plus], opponent[plus]) - std::max(mover[minus], opponent[minus]);
  }
  return static_cast<std::int16_t>(guess);
}

}  // namespace awari
