#include "engine/proof/effort.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "engine/search/move_order.h"

namespace awari {
namespace {

struct Efforts {
  float prove = 1;
  float refute = 1;

  Efforts operator*(Efforts other) const { return {prove * other.prove, refute * other.refute}; }
};

constexpr int kCentistonesAStep = 10;
constexpr int kWidestStep = 400;

// The effort is a product of these. Their numbers were fitted together, for the least work on
// 28-stone boards with tables up to 24: see docs/proofs.md.
struct EffortFactors {
  // By how far the evaluation is above the need.
  std::array<Efforts, 2 * kWidestStep + 1> of_search;
  std::array<Efforts, 2 * kWidestStep + 1> of_lookup;
  std::array<Efforts, kMaxStones + 2> by_stones_past;
  std::array<Efforts, kRowPits + 1> by_moves;
  std::array<Efforts, kRowPits + 1> by_replies;
  Efforts with_capture = {0.34F, 0.4F};

  EffortFactors() {
    for (int step = -kWidestStep; step <= kWidestStep; ++step) {
      const float margin = static_cast<float>(step * kCentistonesAStep) / kCentistones - 1.7F;
      const auto growth = [&](float rate) { return std::exp(rate * margin); };
      of_search[step + kWidestStep] = {growth(-0.06F) + growth(-0.6F),
                                       3.5F * (growth(0.1F) + growth(0.27F))};
      of_lookup[step + kWidestStep] = {0.05F * (1 + growth(-0.42F)), 0.05F * (1 + growth(0.42F))};
    }
    const auto powers = [](float base, float prove, float refute) {
      return Efforts{std::pow(base, prove), std::pow(base, refute)};
    };
    for (std::size_t past = 0; past < by_stones_past.size(); ++past) {
      by_stones_past[past] = powers(static_cast<float>(past), 0.67F, 0.67F);
    }
    for (int pits = 0; pits <= kRowPits; ++pits) {
      by_moves[pits] = powers(static_cast<float>(pits) / 3, 0.6F, 1.5F);
      by_replies[pits] = powers(static_cast<float>(pits + 1) / 4, 0.75F, -0.5F);
    }
  }
};

int PitsWithStones(Half half) {
  constexpr std::uint64_t kOnes = 0x010101010101;
  return Half((half.Bytes() + 0x7f * kOnes) >> 7 & kOnes).Stones();
}

// A bit for each pit whose last stone makes 2 or 3. That is far quicker than playing every move.
unsigned PitsThatMayCapture(const Board& board) {
  unsigned pits = 0;
  for (int pit = 0; pit < kRowPits; ++pit) {
    const Crossing crossing = Sow(board.mover, pit).crossing;
    const int last =
        (board.opponent + kSpread[crossing.stones])[(crossing.stones + kRowPits - 1U) % kRowPits];
    pits |= (static_cast<unsigned>(crossing.lands) & static_cast<unsigned>(last / 2 == 1)) << pit;
  }
  return pits;
}

}  // namespace

Standing GuessEffort(Rules rules, const Board& board, int need, int handicap, int past_tables) {
  static const EffortFactors factors;
  if (board.mover.Empty()) return Standing::OfValue(ValueWithoutMoves(board), need);
  int guess = Evaluate(FittedWeights(), board);
  const unsigned captures = PitsThatMayCapture(board);
  for (unsigned pits = captures; pits != 0; pits &= pits - 1) {
    guess = std::max(guess, GuessMove(FittedWeights(), Play(rules, board, std::countr_zero(pits))));
  }
  const int margin = (guess - (need + handicap) * kCentistones) / kCentistonesAStep;
  const int step = std::clamp(margin, -kWidestStep, kWidestStep) + kWidestStep;
  const Efforts efforts = past_tables == 0
                              ? factors.of_lookup[step]
                              : factors.of_search[step] * factors.by_stones_past[past_tables] *
                                    factors.by_moves[PitsWithStones(board.mover)] *
                                    factors.by_replies[PitsWithStones(board.opponent)] *
                                    (captures != 0 ? factors.with_capture : Efforts());
  return {efforts.prove, efforts.refute};
}

}  // namespace awari
