#include "solver/schedule/table_state.h"

#include <utility>

namespace awari {

TableState::TableState(const Context& context, const Geometry& geometry, const TableShape& shape,
                       std::vector<Plane> planes, std::uint64_t floor_bytes, Meter& meter)
    : context_(context),
      geometry_(geometry),
      shape_(shape),
      mine_(context.communicator.GetPartition()),
      planes_(std::move(planes)),
      meter_(meter),
      scope_(context.arena),
      threads_(context.workers.Threads()) {
  for (const Plane plane : planes_) {
    for (int mover = 0; mover <= shape.stones; ++mover) {
      const Split split = shape.SplitOf(plane, mover);
      const std::size_t strips = mine_.Local(StoredStrips(split.opponent)).Size();
      if (shape.on_scratch[mover]) {
        At(split).worths.emplace(split.Rows(), strips, *context.scratch);
      } else {
        At(split).worths.emplace(split.Rows(), strips, TakePanels(strips, split.Rows()).first);
      }
    }
  }
  floor_memory_ = {context.arena.Take(floor_bytes), floor_bytes};
}

TableState::~TableState() {
  if (context_.scratch != nullptr) context_.scratch->Rewind();
}

double TableState::ShareOf(Split split) const {
  return static_cast<double>(SplitSize(shape_.stones, split.mover)) /
         static_cast<double>(BoardCount(shape_.stones));
}

Cell* TableState::TakeFloorMemory(std::uint64_t bytes) {
  if (bytes > floor_memory_.size()) return nullptr;
  return std::exchange(floor_memory_, floor_memory_.subspan(bytes)).data();
}

Panels TableState::TakePanels(std::size_t strips, std::size_t rows) const {
  return {context_.arena.Take(strips * PanelBytes(rows)), PanelBytes(rows)};
}

std::size_t TableState::RowsATransfer(Range rows, const Matrix& matrix) const {
  const std::size_t most = kTransferBytes / matrix.RowBytes();
  return shape_.grain.TaskSize(rows.Size(), most / 4, most);
}

Panels TableState::Hold(Split split, Range rows, Contents contents) {
  const Matrix& matrix = Worths(split);
  if (matrix.InMemory()) return matrix.Memory().From(0, rows.first);
  const Panels held = TakePanels(matrix.Strips(), rows.Size());
  if (contents == Contents::kDiscard || matrix.Strips() == 0) return held;
  GetWorkers().ForPieces(rows, RowsATransfer(rows, matrix), [&](Range some, int thread) {
    matrix.Load(some, held.From(0, some.first - rows.first), threads_[thread].cells);
  });
  GetWorkers().NoteBytes(2 * rows.Size() * matrix.RowBytes());
  // A sweep asks next for the rows that follow.
  const Range next = Range{rows.end, split.Rows()}.Piece(0, rows.Size());
  if (next.Size() > 0 && PrefetchingPays())
    matrix.Scratch().Prefetch(matrix.Scratch().PagesOf(next));
  return held;
}

void TableState::Save(Split split, Range rows, Panels held) {
  Matrix& matrix = Worths(split);
  if (matrix.InMemory() || matrix.Strips() == 0) return;
  GetWorkers().ForPieces(rows, RowsATransfer(rows, matrix), [&](Range some, int thread) {
    matrix.Save(some, held.From(0, some.first - rows.first), threads_[thread].cells);
  });
  GetWorkers().NoteBytes(2 * rows.Size() * matrix.RowBytes());
}

}  // namespace awari
