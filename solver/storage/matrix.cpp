#include "solver/storage/matrix.h"

#include <cstring>

namespace awari {
namespace {

// A few strips ahead, since the processor does not foresee steps of a whole panel.
constexpr std::size_t kStripsAhead = 2;

}  // namespace

void Matrix::Load(Range rows, Panels to, Buffer& room) const {
  Cell* cells = room.Fit(rows.Size() * RowBytes());
  scratch_->Read(scratch_->PagesOf(rows), cells);
  for (std::size_t strip = 0; strip < strips_; ++strip) {
    for (std::size_t row = 0; row < rows.Size(); ++row) {
      __builtin_prefetch(to.Line(std::min(strip + kStripsAhead, strips_ - 1), row), 1);
      std::memcpy(to.Line(strip, row), cells + row * RowBytes() + strip * kLanes, kLanes);
    }
  }
}

void Matrix::Save(Range rows, Panels from, Buffer& room) {
  Cell* cells = room.Fit(rows.Size() * RowBytes());
  for (std::size_t strip = 0; strip < strips_; ++strip) {
    for (std::size_t row = 0; row < rows.Size(); ++row) {
      __builtin_prefetch(from.Line(std::min(strip + kStripsAhead, strips_ - 1), row));
      std::memcpy(cells + row * RowBytes() + strip * kLanes, from.Line(strip, row), kLanes);
    }
  }
  scratch_->Write(scratch_->PagesOf(rows), cells);
}

}  // namespace awari
