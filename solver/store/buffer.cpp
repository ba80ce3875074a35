#include "solver/store/buffer.h"

#include <sys/mman.h>

namespace awari {

// The kernel copies a parcel between ranks a page at a time, so large buffers ask for huge pages.
// Only whole ones within `bytes` do, which keeps the resident memory to what was asked for.
void Buffer::Grow(std::size_t bytes) {
  cells_.reset();
  capacity_ = 0;
  const std::size_t roomy = bytes + bytes / 4;
  const std::align_val_t alignment{bytes < kHugePage ? kLanes : kHugePage};
  cells_ = {static_cast<Cell*>(operator new(roomy, alignment)), Free{alignment}};
  capacity_ = roomy;
  if (bytes >= kHugePage) madvise(Data(), bytes / kHugePage * kHugePage, MADV_HUGEPAGE);
}

}  // namespace awari
