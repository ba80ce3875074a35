#include "pack/weights.h"

#include <algorithm>
#include <cmath>
#include <random>

namespace awari {
namespace {

using Units = Predictor::Units;
constexpr std::size_t kUnits = Predictor::kUnits;

// A step has this many pieces, each with a gradient of its own.
constexpr std::size_t kPieces = 4;
constexpr std::size_t kPieceSamples = 1024;
constexpr int kMostPush = 16;
static_assert(kPieceSamples * kMostPush <= INT16_MAX);

// How much too high the guess is, up to a limit: the slope of a loss that is linear beyond half a
// stone. Where the exit is best, a guess that is safely below the value costs nothing.
int PushOf(int guess, const BoardSample& sample) {
  constexpr int kKnee = Predictor::kStone / 2;
  const int error = guess - sample.value * Predictor::kStone;
  return std::clamp((sample.exit_is_best ? std::max(0, error + kKnee) : error) * kMostPush / kKnee,
                    -kMostPush, kMostPush);
}

void AddToRows(const Units& change, const Predictor::Rows& rows, std::vector<Units>& gradient) {
  for (const std::size_t row : rows) {
    Units& sums = gradient[row];
    for (std::size_t unit = 0; unit < kUnits; ++unit) {
      sums[unit] = static_cast<std::int16_t>(sums[unit] + change[unit]);
    }
  }
}

// Only the half that gives a unit its value has any say in it.
void AddGradient(const Predictor& predictor, const BoardSample& sample,
                 std::vector<Units>& gradient) {
  const Board board = Board::FromPits(sample.pits);
  const Predictor::Rows mover_rows = predictor.RowsOf(Predictor::Whose::kMover, board.mover);
  const Predictor::Rows opponent_rows =
      predictor.RowsOf(Predictor::Whose::kOpponent, board.opponent);
  const Units mover = predictor.Sum(mover_rows);
  const Units opponent = predictor.Sum(opponent_rows);
  const int push = PushOf(Predictor::Guess(mover, opponent), sample);
  if (push == 0) return;
  Units of_mover;
  Units of_opponent;
  for (const std::size_t first : {std::size_t{0}, kUnits / 2}) {
    const auto slope = static_cast<std::int16_t>(first == 0 ? push : -push);
    for (std::size_t unit = first; unit < first + kUnits / 2; ++unit) {
      of_mover[unit] = mover[unit] > opponent[unit] ? slope : std::int16_t{0};
      of_opponent[unit] = static_cast<std::int16_t>(slope - of_mover[unit]);
    }
  }
  AddToRows(of_mover, mover_rows, gradient);
  AddToRows(of_opponent, opponent_rows, gradient);
}

class Adam {
 public:
  explicit Adam(Predictor& predictor) : weights_(predictor.weights), rows_(weights_.size()) {
    constexpr int kFirstSize = 16;
    std::minstd_rand random;
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      for (std::size_t unit = 0; unit < kUnits; ++unit) {
        weights_[row][unit] = static_cast<std::int16_t>(
            static_cast<int>(random() % (2 * kFirstSize + 1)) - kFirstSize);
        rows_[row].weights[unit] = weights_[row][unit];
      }
    }
    for (std::vector<Units>& gradient : gradients_) gradient.resize(rows_.size());
  }

  std::vector<Units>& Gradient(std::size_t piece) { return gradients_[piece]; }

  // Moves a row against its gradient, which it clears.
  void Step(std::size_t row, float rate) {
    constexpr float kMeanDecay = 0.1F;
    constexpr float kSquareDecay = 0.01F;
    // A cast rounds a positive number down, and unlike std::lround is vectorised.
    constexpr float kLift = INT16_MAX + 0.5F;
    std::array<float, kUnits> slopes{};
    for (std::vector<Units>& gradient : gradients_) {
      for (std::size_t unit = 0; unit < kUnits; ++unit) slopes[unit] += gradient[row][unit];
      gradient[row] = {};
    }
    auto& [weights, means, squares] = rows_[row];
    Units& rounded = weights_[row];
    for (std::size_t unit = 0; unit < kUnits; ++unit) {
      // The small term keeps the averages of an unused row from the slow, subnormal numbers.
      const float slope = slopes[unit] + 1e-6F;
      means[unit] += kMeanDecay * (slope - means[unit]);
      squares[unit] += kSquareDecay * (slope * slope - squares[unit]);
      weights[unit] -= rate * means[unit] / std::sqrt(squares[unit] + 1);
      rounded[unit] =
          static_cast<std::int16_t>(static_cast<int>(weights[unit] + kLift) - INT16_MAX);
    }
  }

 private:
  struct Row {
    std::array<float, kUnits> weights{};
    std::array<float, kUnits> means{};
    std::array<float, kUnits> squares{};
  };

  std::vector<Units>& weights_;
  std::vector<Row> rows_;
  std::array<std::vector<Units>, kPieces> gradients_;
};

}  // namespace

std::uint64_t FittingWork(int stones) {
  constexpr std::uint64_t kMost = 32 << 20;
  return std::min(StoredBoards::Before(stones, stones + 1) / 8, kMost);
}

void FitWeights(std::span<const BoardSample> samples, const Workers& workers,
                const std::function<void(double)>& advance, Predictor& predictor) {
  constexpr float kFirstRate = 5;  // in the units of a weight
  const std::uint64_t steps = PiecesOf(FittingWork(predictor.stones), kPieces * kPieceSamples);
  const Range rows{0, predictor.weights.size()};
  Adam adam(predictor);
  for (std::uint64_t step = 0; step < steps; ++step) {
    workers.For(kPieces, [&](std::size_t piece, int) {
      const std::uint64_t first = (step * kPieces + piece) * kPieceSamples;
      for (std::uint64_t at = first; at < first + kPieceSamples; ++at) {
        AddGradient(predictor, samples[at % samples.size()], adam.Gradient(piece));
      }
    });
    const float rate = kFirstRate * static_cast<float>(steps - step) / static_cast<float>(steps);
    workers.ForPieces(rows, PiecesOf(rows.Size(), kPieces), [&](Range some, int) {
      for (std::size_t row = some.first; row < some.end; ++row) adam.Step(row, rate);
    });
    advance(1.0 / static_cast<double>(steps));
  }
}

}  // namespace awari
