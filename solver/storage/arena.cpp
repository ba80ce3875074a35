#include "solver/storage/arena.h"

#include <fmt/format.h>
#include <sys/mman.h>

#include <algorithm>
#include <stdexcept>

#include "awari/error.h"
#include "db/process.h"
#include "solver/storage/buffer.h"

namespace awari {
namespace {

std::size_t WholePages(std::size_t bytes) { return PiecesOf(bytes, kHugePage) * kHugePage; }

}  // namespace

Arena::Arena(std::size_t capacity)
    : capacity_(WholePages(std::max<std::size_t>(capacity, 1))), limit_(capacity_) {
  void* memory =
      mmap(nullptr, capacity_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) {
    throw Error(ErrorCode::kOutOfMemory,
                fmt::format("the system refused {} MiB of memory. Free some, or build within less "
                            "by --memory.",
                            capacity_ >> 20));
  }
  madvise(memory, capacity_, MADV_HUGEPAGE);
  memory_ = static_cast<Cell*>(memory);
}

Arena::~Arena() { munmap(memory_, capacity_); }

Cell* Arena::Take(std::size_t bytes) {
  if (used_ + bytes > limit_) throw std::logic_error("a table outgrew its planned memory");
  used_ += bytes;
  return memory_ + used_ - bytes;
}

void Arena::Limit(std::size_t bytes) {
  limit_ = std::min(bytes, capacity_);
  madvise(memory_ + WholePages(limit_), capacity_ - WholePages(limit_), MADV_DONTNEED);
}

}  // namespace awari
