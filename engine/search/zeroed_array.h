#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <new>
#include <span>

namespace awari {

// Elements that start as zero bytes, from the start of a cache line. The pages of a large calloc
// are zeroed as they are first used, so an array of any size is there at once, and makes no move
// late.
template <typename Element>
class ZeroedArray {
 public:
  ZeroedArray() = default;
  explicit ZeroedArray(std::size_t count) {
    constexpr std::size_t kLineBytes = 64;
    std::size_t room = count * sizeof(Element) + kLineBytes;
    memory_.reset(std::calloc(room, 1));
    void* first = memory_.get();
    if (first == nullptr) throw std::bad_alloc();
    std::align(kLineBytes, count * sizeof(Element), first, room);
    elements_ = {static_cast<Element*>(first), count};
  }

  std::span<Element> Elements() const { return elements_; }

 private:
  std::unique_ptr<void, void (*)(void*)> memory_{nullptr, std::free};
  std::span<Element> elements_;
};

}  // namespace awari
