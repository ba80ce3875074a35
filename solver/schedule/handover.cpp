#include "solver/schedule/handover.h"

#include <cstring>

namespace awari {

void Handover::Begin(Range strips, Range blocks, Panels to, Range to_strips, Range lines) {
  to_ = to;
  to_strips_ = to_strips;
  wanted_blocks_ = lines.Size() == 0 ? Range{} : blocks.Within(to_strips);
  lines_ = lines;
  exchange_.Begin(strips, wanted_blocks_);
}

Cell* Handover::PlaceFor(std::size_t strip, std::size_t block, Spares& spares) const {
  if (block >= wanted_blocks_.end) return nullptr;
  if (!mine_.Owns(block)) return exchange_.Outgoing(strip, block);
  if (LinesOf(strip).Size() == kLanes) return FirstLine(strip, block);
  spares.blocks.push_back({strip, block});
  return spares.cells.Fit(kMostSpares * kBlockBytes) + (spares.blocks.size() - 1) * kBlockBytes;
}

void Handover::Flush(Spares& spares) const {
  for (std::size_t at = 0; at < spares.blocks.size(); ++at) {
    Copy(spares.blocks[at].strip, spares.blocks[at].block, spares.cells.Data() + at * kBlockBytes);
  }
  spares.blocks.clear();
}

void Handover::Finish(const Workers& workers) {
  exchange_.Deliver(workers, [&](std::size_t strip, std::size_t block, const Cell* cells) {
    Copy(strip, block, cells);
  });
}

Cell* Handover::FirstLine(std::size_t strip, std::size_t block) const {
  return to_.Line(mine_.Local(block) - mine_.Local(to_strips_).first, LinesOf(strip).first);
}

void Handover::Copy(std::size_t strip, std::size_t block, const Cell* transposed) const {
  const Range lines = LinesOf(strip);
  std::memcpy(FirstLine(strip, block), transposed + lines.first % kLanes * kLanes,
              lines.Size() * kLanes);
}

}  // namespace awari
