#include "solver/storage/buffer.h"

#include "db/process.h"

namespace awari {

// The kernel copies a message between ranks a page at a time, so large buffers ask for huge pages.
void Buffer::Grow(std::size_t bytes) {
  cells_.reset();
  capacity_ = 0;
  const std::size_t roomy = bytes + bytes / 4;
  const std::align_val_t alignment{bytes < kHugePage ? kLanes : kHugePage};
  cells_ = {static_cast<Cell*>(operator new(roomy, alignment)), Free{alignment}};
  capacity_ = roomy;
  AskForHugePages(Data(), bytes);
}

}  // namespace awari
