#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "db/packed/stored_boards.h"
#include "db/table.h"
#include "indexer/index.h"

namespace awari {

// A plain split has a value for every board, in the order of IndexInSplit. A packed one has a rank
// for each of its StoredBoards.
constexpr std::uint64_t EntriesOf(int stones, int split, Form form) {
  return form == Form::kPlain ? SplitSize(stones, split) : StoredBoards(stones, split).Entries();
}

// Consecutive entries of one split.
struct Stretch {
  Plane plane = Plane::kValue;
  int split = 0;  // the mover's stones
  std::uint64_t first = 0;
  std::uint64_t count = 0;

  std::uint64_t End() const { return first + count; }
};

// Cuts each split of a table into stretches of one length, of which the last may be shorter, and
// numbers them plane by plane and split by split: the order of a file.
class SplitGrid {
 public:
  SplitGrid(TableId id, std::uint64_t length, Form form = Form::kPlain)
      : stones_(id.stones),
        form_(form),
        planes_(PlanesOf(id.rules).size()),
        length_(length),
        first_{0} {
    for (int split = 0; split <= stones_; ++split) {
      first_.push_back(first_.back() + (EntriesOf(stones_, split, form_) + length - 1) / length);
    }
  }

  std::uint64_t Count() const { return planes_ * CountInPlane(); }
  std::uint64_t CountInPlane() const { return first_.back(); }
  std::uint64_t First(Plane plane, int split) const {
    return static_cast<int>(plane) * CountInPlane() + first_[split];
  }

  Stretch At(std::uint64_t number) const {
    const std::uint64_t in_plane = number % CountInPlane();
    const auto split =
        static_cast<int>(std::ranges::upper_bound(first_, in_plane) - first_.begin() - 1);
    const std::uint64_t first = (in_plane - first_[split]) * length_;
    return {static_cast<Plane>(number / CountInPlane()), split, first,
            std::min(length_, EntriesOf(stones_, split, form_) - first)};
  }

 private:
  int stones_;
  Form form_;
  std::uint64_t planes_;
  std::uint64_t length_;
  std::vector<std::uint64_t> first_;  // by split, then the plane's total
};

}  // namespace awari
