// How much of a budget is worth giving to proofs.
#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>

#include "probe/lookup/tablebase.h"
#include "probe/root/budget.h"

namespace awari {

// The budget, as a multiple of what the value of a typical board so far past the tables takes. It
// rests on the figures of docs/proofs.md, and is good to a factor of ten or so.
inline double ProofsAffordable(const Tablebase& tables, const Board& board, const Budget& budget,
                               int threads) {
  constexpr double kNodesASecond = 1e6;
  constexpr double kNodesAtTheEdge = 200;
  constexpr double kGrowthAStone = 4;
  auto nodes = static_cast<double>(budget.nodes);
  if (budget.deadline.Timed()) {
    const std::chrono::duration<double> left = budget.deadline.at - Deadline::Clock::now();
    nodes = std::min(nodes, left.count() * kNodesASecond * threads);
  }
  return nodes /
         (kNodesAtTheEdge * std::pow(kGrowthAStone, board.Stones() - tables.CoveredStones()));
}

// For an answer. Even far from the tables, a large lead may give a result cheaply.
inline double ShareForProofs(double affordable) {
  return std::clamp(std::pow(std::max(affordable, 0.0), 0.25), 0.125, 0.94);
}

}  // namespace awari
