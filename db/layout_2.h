#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "db/layout.h"
#include "db/split_grid.h"

namespace awari {

// A table is written, and its fingerprint computed, in parts of this many entries, each by itself.
inline constexpr std::uint64_t kPartValues = 512 << 10;

// Each part has an index page with the lengths of its blocks, and the offset of every 64th. A
// block carries its own checksum, in place of the four bytes that begin every zstd frame. That
// keeps the index small enough to be cached, so that a lookup takes one read.
//
// Packed tables have this layout too, and leave those four bytes free.
class LayoutOfFormat2 final : public Layout {
 public:
  explicit LayoutOfFormat2(const TableHeader& header);

  // A part has the number of its page.
  const SplitGrid& Parts() const { return parts_; }

  Extent PageExtent(std::uint64_t page) const override;
  std::uint64_t PageSeed(std::uint64_t page) const override { return seed_ + page; }
  std::uint64_t FirstBlockOffset() const override { return first_block_offset_; }
  Extent BlockExtent(const IndexPage& page, std::uint64_t block) const override;
  bool Unseal(const IndexPage& page, std::uint64_t block,
              std::span<std::byte> bytes) const override;

  // Turns a zstd frame into the stored bytes of that block.
  void Seal(std::uint64_t block, std::span<std::byte> frame) const;
  // With its checksum, for blocks of those lengths that follow each other from `offset` on.
  std::vector<std::byte> EncodePage(std::uint64_t page, std::uint64_t offset,
                                    std::span<const std::uint16_t> lengths) const;

 private:
  // Each split begins a new page, so the numbers have gaps.
  std::uint64_t FirstBlock(Plane plane, int split) const override {
    return parts_.First(plane, split) * PageBlocks();
  }
  std::uint32_t SealOf(std::uint64_t block, std::span<const std::byte> bytes) const;

  SplitGrid parts_;
  std::uint64_t seed_;
  std::uint64_t index_offset_;
  std::vector<std::uint64_t> split_offsets_;  // in a plane's index, and then its length
  std::uint64_t first_block_offset_;
};

}  // namespace awari
