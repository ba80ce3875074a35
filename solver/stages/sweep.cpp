#include "solver/stages/sweep.h"

namespace awari {

void BlockSettler::Add(Split split, std::size_t strip, std::size_t block, Range rows,
                       const BlockCells& cells) {
  const Range whole = Range{0, split.Rows()}.Piece(block, kLanes);
  const Range part = whole.Within(rows);
  // A move that stays in its own row cannot feed an empty one.
  const bool own_row_is_legal = split.opponent > 0 || !Starves(geometry_.GetRules(), {});
  const std::span moves = geometry_.Order(split.mover).OwnRowMoves(block);
  blocks_.push_back({.worths = cells.worths,
                     .lines = whole.Size(),
                     .lines_to_settle = {part.first - whole.first, part.end - whole.first},
                     .lanes = FirstLanes(StoredCount(split.opponent) - strip * kLanes),
                     .floors = cells.floors,
                     .crossing = cells.crossing,
                     .own_row_moves = own_row_is_legal ? moves : moves.first(0),
                     .own_row_panel = cells.other_side,
                     .transposed = cells.transposed});
  corners_.push_back(
      {static_cast<std::uint32_t>(whole.first), static_cast<std::uint32_t>(strip * kLanes)});
}

void BlockSettler::Run(Split split) {
  constexpr std::size_t kChangesAtOnce = 256;  // so that threads seldom meet at the log
  Difference* differences = log_.Overflowed() ? nullptr : differences_.data();
  for (std::size_t index = 0; index < blocks_.size(); ++index) {
    const BlockToSettle& block = blocks_[index];
    const BlockToSettle& next = blocks_[std::min(index + 1, blocks_.size() - 1)];
    const std::size_t count = kernels_.settle(block, next, split.Start(), differences);
    for (const auto [line, lane, before] : std::span(differences_).first(count)) {
      changes_.push_back({corners_[index].row + line, corners_[index].column + lane, split.plane,
                          static_cast<std::uint8_t>(split.mover), before,
                          block.worths[line * kLanes + lane]});
      if (changes_.size() < kChangesAtOnce) continue;
      log_.Add(changes_);
      changes_.clear();
    }
  }
  log_.Add(changes_);
  changes_.clear();
  blocks_.clear();
  corners_.clear();
}

}  // namespace awari
