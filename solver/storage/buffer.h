#pragma once

#include <cstddef>
#include <memory>
#include <new>

#include "solver/cells.h"

namespace awari {

// Aligned working memory that is never cleared and never shrinks.
class Buffer {
 public:
  Buffer() = default;
  explicit Buffer(std::size_t bytes) { Fit(bytes); }

  // Makes room for that many bytes. What was there may be lost.
  Cell* Fit(std::size_t bytes) {
    if (bytes > capacity_) Grow(bytes);
    return Data();
  }
  Cell* Data() const { return cells_.get(); }

 private:
  struct Free {
    std::align_val_t alignment;
    void operator()(Cell* cells) const { operator delete(cells, alignment); }
  };

  void Grow(std::size_t bytes);

  std::unique_ptr<Cell, Free> cells_;
  std::size_t capacity_ = 0;
};

}  // namespace awari
