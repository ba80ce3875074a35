#include "solver/stages/strip_moves.h"

#include <algorithm>
#include <numeric>

namespace awari {

StripJob StripMoves::Job(const TableWork& work, Plane plane, int split, bool with_own_row,
                         std::span<StripMoves> by_thread) {
  const Matrix& exits = work.Exits(plane, split);
  return {
      .order = work.geometry.Order(split),
      .stride = exits.Stride(),
      .moves =
          [=](const Strip& strip) {
            return with_own_row ? std::span(strip.moves) : strip.CrossingMoves();
          },
      .source = [=, &work](const RowMove& move) -> const Matrix& {
        return work.Worths(OpponentsPlane(plane), split - move.crossing_stones);
      },
      .own_rows = &exits,
      .relay =
          [=, &work](const Strip& strip, const LaneMap& lanes, Rows rows, int thread) {
            StripMoves& moves = by_thread[thread];
            moves.LookUpMoves(work, plane, split, strip, lanes, with_own_row);
            const std::size_t width = Padded(HalfCount(work.stones - split));
            for (std::size_t column = 0; column < width; column += kTileColumns) {
              moves.RaiseByCrossings(column, rows.From(0, column));
              moves.RaiseByOuterMoves(column, std::min(kTileColumns, width - column),
                                      rows.From(0, column));
            }
          },
      .in_wavefront = with_own_row,
  };
}

void StripMoves::Prepare(const TableWork& work, Plane plane, int split, const StripTask& task,
                         bool with_own_row) {
  LaneMap same;
  std::iota(same.begin(), same.end(), 0);
  LookUpMoves(work, plane, split, *task.strip, same, with_own_row);
  const Matrix& exits = work.Exits(plane, split);
  exits_.resize(exits.GetShare().Owns(task.strip->first) ? task.strip->rows : 0);
  for (std::size_t lane = 0; lane < exits_.size(); ++lane) {
    exits_[lane] = {exits.Row(task.strip->first + lane), lane};
  }
  relayed_ = task.relayed;
  bytes_read_ += (exits_.size() + relayed_.size() + outer_.size()) * exits.Stride();
}

void StripMoves::LookUpMoves(const TableWork& work, Plane plane, int split, const Strip& strip,
                             const LaneMap& lanes, bool with_own_row) {
  kernels_ = &work.kernels;
  const auto look_up = [&](std::span<const RowMove> moves, std::vector<Source>& sources) {
    if (moves.empty()) return;
    const Matrix& worths = work.Worths(OpponentsPlane(plane), split - moves[0].crossing_stones);
    const Share share = worths.GetShare();
    for (const RowMove& move : moves) {
      if (share.Owns(move.to)) sources.push_back({worths.Row(move.to), lanes[move.lane]});
    }
  };
  outer_.clear();
  if (with_own_row) look_up(strip.OuterMoves(), outer_);

  crossings_.clear();
  groups_.clear();
  bytes_read_ = 0;
  for (std::span rest = strip.CrossingMoves(); !rest.empty();) {
    const Crossing crossing = rest[0].ToCrossing();
    std::size_t alike = 1;
    while (alike < rest.size() && rest[alike].ToCrossing() == crossing) ++alike;
    const CrossingPlan& plan = work.geometry.Plan(work.stones - split, crossing);
    const std::size_t first = crossings_.size();
    look_up(rest.first(alike), crossings_);
    groups_.push_back({&plan, first, crossings_.size() - first});
    bytes_read_ += groups_.back().count * plan.SourceLines() * kLanes;
    rest = rest.subspan(alike);
  }
}

void StripMoves::BestLeaving(std::size_t column, std::size_t width, Rows tile) const {
  kernels_->load_rows(exits_, column, width, tile);
  kernels_->max_rows(relayed_, column, width, tile);
  RaiseByCrossings(column, tile);
}

void StripMoves::RaiseByCrossings(std::size_t column, Rows tile) const {
  for (const Group& group : groups_) {
    kernels_->max_shuffled(std::span(crossings_).subspan(group.first, group.count),
                           group.plan->QuietSteps(column / kTileColumns), tile);
  }
}

}  // namespace awari
