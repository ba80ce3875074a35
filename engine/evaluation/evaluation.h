// A guess at a board's value, for the leaves of the search.
//
// It is a network with one hidden layer. Each pit picks a row of weights by the stones in it, and
// the board picks one more by its total. The rows are added up, negative sums become 0, and the
// result is weighed into one number. tools/tune fits the weights.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "awari/board.h"

namespace awari {

// The search counts in hundredths of a stone.
inline constexpr int kCentistones = 100;

inline constexpr int kHiddenUnits = 64;
inline constexpr int kPitFeatures = 24;  // fuller pits share the last
inline constexpr int kFeatures = kBoardPits * kPitFeatures + kMaxStones + 1;

// The numbers that stand for 1 among the hidden weights and among the output weights.
inline constexpr int kHiddenScale = 64;
inline constexpr int kOutputScale = 256;

using HiddenRow = std::array<std::int16_t, kHiddenUnits>;

struct alignas(64) Weights {
  std::array<HiddenRow, kFeatures> hidden;
  HiddenRow output;  // to stones
};

// The weights that the engine plays with.
const Weights& FittedWeights();

// Calls `visit` with each of the board's rows of `Weights::hidden`.
template <typename Visit>
constexpr void ForEachFeature(const Board& board, Visit visit) {
  for (int pit = 0; pit < kRowPits; ++pit) {
    visit(pit * kPitFeatures + std::min(board.mover[pit], kPitFeatures - 1));
    visit((kRowPits + pit) * kPitFeatures + std::min(board.opponent[pit], kPitFeatures - 1));
  }
  visit(kBoardPits * kPitFeatures + board.Stones());
}

// In centistones, for the player to move, and never more than is on the board. It is fitted to
// boards whose best move is quiet, so the search must try the captures itself.
int Evaluate(const Weights& weights, const Board& board);

}  // namespace awari
