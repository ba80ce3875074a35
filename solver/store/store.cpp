#include "solver/store/store.h"

#include <algorithm>

namespace awari {

Store::Store(Arena& arena, ScratchFile* scratch, Communicator& communicator, const Workers& workers)
    : arena_(arena),
      scratch_(scratch),
      communicator_(communicator),
      workers_(workers),
      share_{static_cast<std::size_t>(communicator.Rank()),
             static_cast<std::size_t>(communicator.Size())} {}

Store::~Store() {
  arena_.FreeDownTo(0);
  if (scratch_ != nullptr) scratch_->Rewind();
}

Matrix& Store::AddUnfilled(Shape shape) {
  return matrices_.emplace_back(matrices_.size(), shape, share_, arena_.Take(shape.Bytes(share_)));
}

Matrix& Store::Add(Shape shape, bool in_memory, Cell fill) {
  if (!in_memory) {
    ++on_scratch_;
    return matrices_.emplace_back(matrices_.size(), shape, share_, *scratch_, fill);
  }
  Matrix& matrix = AddUnfilled(shape);
  ForLocalRows(matrix, [&](std::size_t first, std::size_t rows) {
    std::fill_n(matrix.Memory()[first], rows * matrix.Stride(), fill);
  });
  return matrix;
}

void Store::Hold(Matrix& matrix, Contents contents) {
  if (matrix.InMemory()) return;
  matrix.memory_.first = arena_.Take(matrix.GetShape().Bytes(share_));
  matrix.in_memory_ = true;
  held_.push_back(&matrix);
  if (contents == Contents::kDiscard) return;
  ForLocalRows(matrix, [&](std::size_t first, std::size_t rows) {
    matrix.ReadScratch(first, rows, matrix.Memory()[first]);
  });
}

void Store::Save(Matrix& matrix) {
  if (matrix.scratch_ == nullptr) return;
  ForLocalRows(matrix, [&](std::size_t first, std::size_t rows) {
    matrix.WriteScratch(first, rows, matrix.Memory()[first]);
  });
}

void Store::ForLocalRows(const Matrix& matrix,
                         const std::function<void(std::size_t, std::size_t)>& task) const {
  constexpr std::size_t kTaskBytes = 512 << 10;
  workers_.ForRanges(matrix.LocalRows(), kTaskBytes / matrix.Stride(),
                     [&](std::size_t begin, std::size_t end, int) { task(begin, end - begin); });
}

Store::Scope::Scope(Store& store)
    : store_(store),
      matrices_(store.matrices_.size()),
      held_(store.held_.size()),
      arena_used_(store.arena_.Used()) {}

Store::Scope::~Scope() {
  for (; store_.held_.size() > held_; store_.held_.pop_back()) {
    store_.held_.back()->in_memory_ = false;
  }
  while (store_.matrices_.size() > matrices_) store_.matrices_.pop_back();
  store_.arena_.FreeDownTo(arena_used_);
}

}  // namespace awari
