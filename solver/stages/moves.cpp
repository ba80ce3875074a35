#include "solver/stages/moves.h"

namespace awari {

void StripRows::Reset(std::size_t crossings, std::size_t pieces) {
  pieces_ = pieces;
  rows_.resize(std::max(rows_.size(), crossings * pieces));
  for (std::size_t index = 0; index < crossings * pieces; ++index) rows_[index].in_use = 0;
}

std::uint64_t StripRows::RaiseByMoves(const Kernels& kernels, const TilePlan& plan, Cell* panel) {
  const auto pieces = static_cast<std::uint32_t>(pieces_);
  std::uint64_t lines = 0;
  blocks_.clear();
  for (std::size_t index = 0; index < plan.StepCount(); ++index) {
    const TilePlan::Step& step = plan.StepAt(index);
    const LaneRows& rows = rows_[step.crossing * pieces + step.strip % pieces];
    if (rows.in_use == 0) continue;
    blocks_.push_back(
        {&rows, step.strip / pieces * rows.strip_step, plan.MovesAt(index), step.quarters});
    lines += std::popcount(rows.in_use);
  }
  kernels.play_moves(blocks_, panel);
  return lines * kLanes;
}

}  // namespace awari
