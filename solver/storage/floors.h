#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "solver/runtime/workers.h"
#include "solver/storage/buffer.h"
#include "solver/storage/scratch_rows.h"

namespace awari {

// The floors of one rank's strips of a matrix (stages/recurrence.h): a string of bytes for each
// block, all laid end to end, in memory or on scratch.
class Floors {
 public:
  // They are laid in the order in which a sweep asks for them.
  enum class Order { kByStrip, kByBlock };

  // The blocks of some strips, in memory.
  class Window {
   public:
    const Cell* Of(std::size_t strip, std::size_t block) const {
      const Run& run = runs_[floors_->Major(strip, block) - first_major_];
      return run.cells + (floors_->OffsetOf(strip, block) - run.offset);
    }

   private:
    friend class Floors;

    struct Run {
      const Cell* cells;
      std::uint64_t offset;  // of its first cell among all the floors
    };

    const Floors* floors_ = nullptr;
    std::size_t first_major_ = 0;
    std::vector<Run> runs_;
    Buffer copy_;
  };

  Floors(std::size_t strips, std::size_t blocks, Order order);

  static std::uint64_t IndexBytes(std::size_t strips, std::size_t blocks) {
    return (strips * blocks + 1) * sizeof(std::uint64_t);
  }
  // What floors of that size take: whole pages, with room for a kernel to read past the end.
  static std::uint64_t RoomFor(std::uint64_t bytes) {
    return PiecesOf(bytes + kLanes, ScratchRows::kPageBytes) * ScratchRows::kPageBytes;
  }

  // Floors are made in three steps. First, from any threads, the size of every block is given.
  void SetSize(std::size_t strip, std::size_t block, std::size_t bytes) {
    offsets_[Index(strip, block) + 1] = bytes;
  }
  // Then the blocks are placed. Returns the room that they take.
  std::uint64_t Place();
  std::uint64_t OffsetOf(std::size_t strip, std::size_t block) const {
    return offsets_[Index(strip, block)];
  }
  // Then the caller writes them at those offsets, and they are kept there or copied to scratch.
  void KeepAt(const Cell* cells) { memory_ = cells; }
  void CopyToScratch(const Cell* cells, ScratchFile& file, const Workers& workers);

  bool InMemory() const { return !scratch_; }
  // Makes `window` hold those blocks of those strips.
  void Open(Range strips, Range blocks, const Workers& workers, Window& window) const;
  // Has the disk begin on as many floors as those, which follow them in order. Requires scratch.
  void PrefetchAfter(Range strips, Range blocks) const;
  // One block, which is read into `room` if it is on scratch.
  const Cell* Block(std::size_t strip, std::size_t block, Buffer& room) const;
  // Has the disk begin on a block. Requires scratch.
  void PrefetchFromScratch(std::size_t strip, std::size_t block) const {
    scratch_->Prefetch(PagesOf({Index(strip, block), Index(strip, block) + 1}));
  }
  // Has the processor begin to fetch a block up to that byte, if it is in memory.
  void PrefetchBlock(std::size_t strip, std::size_t block, std::size_t last_byte) const {
    for (std::size_t at = 0; InMemory() && at < last_byte + kLanes; at += kLanes) {
      __builtin_prefetch(memory_ + OffsetOf(strip, block) + std::min(at, last_byte));
    }
  }

 private:
  std::size_t Major(std::size_t strip, std::size_t block) const {
    return order_ == Order::kByStrip ? strip : block;
  }
  std::size_t Index(std::size_t strip, std::size_t block) const {
    return order_ == Order::kByStrip ? strip * minors_ + block : block * minors_ + strip;
  }
  // The pages that hold the blocks with those indexes.
  Range PagesOf(Range indexes) const;

  Order order_;
  std::size_t minors_;
  std::vector<std::uint64_t> offsets_;  // by Index, and then the end
  const Cell* memory_ = nullptr;
  std::optional<ScratchRows> scratch_;
};

}  // namespace awari
