#pragma once

#include <bit>

#include "db/checksum.h"
#include "db/layout.h"
#include "db/records.h"
#include "db/split_grid.h"

namespace awari {

// A page has the offset of its first block, then the checksums and the lengths of 64 blocks. The
// index is one skippable zstd frame.
class LayoutOfFormat1 final : public Layout {
 public:
  explicit LayoutOfFormat1(const TableHeader& header)
      : Layout(BlockBitsOf(1), std::countr_zero(kPageBlocks)),
        blocks_(header.id, BlockValues()),
        header_bytes_(header.bytes),
        seed_(((std::uint64_t{1} << header.planes.size()) - 1) << 40 |
              static_cast<std::uint64_t>(header.id.stones) << 48 |
              static_cast<std::uint64_t>(header.id.rules) << 56) {}

  Extent PageExtent(std::uint64_t page) const override {
    return {header_bytes_ + sizeof(SkippableFrame) + page * kPageBytes, kBodyBytes};
  }
  std::uint64_t PageSeed(std::uint64_t page) const override { return seed_ | page; }
  std::uint64_t FirstBlockOffset() const override { return PageExtent(Pages()).offset; }

  bool IndexBeginsRightly(const ReadOnlyFile& file) const override {
    SkippableFrame frame;
    return file.ReadAt(header_bytes_, std::as_writable_bytes(std::span(&frame, 1))) &&
           frame.magic == SkippableFrame().magic && frame.bytes == Pages() * kPageBytes;
  }

  Extent BlockExtent(const IndexPage& page, std::uint64_t block) const override {
    return ExtentInGroup(RecordAt<std::uint64_t>(page, 0), std::span(page).subspan(kLengthsAt),
                         block % kPageBlocks);
  }

  bool Unseal(const IndexPage& page, std::uint64_t block,
              std::span<std::byte> bytes) const override {
    const std::size_t at = kChecksumsAt + block % kPageBlocks * sizeof(std::uint32_t);
    return ShortChecksum(bytes) == RecordAt<std::uint32_t>(page, at);
  }

 private:
  static constexpr std::size_t kPageBlocks = 64;
  static constexpr std::size_t kChecksumsAt = sizeof(std::uint64_t);
  static constexpr std::size_t kLengthsAt = kChecksumsAt + kPageBlocks * sizeof(std::uint32_t);
  static constexpr std::size_t kBodyBytes = kLengthsAt + kPageBlocks * sizeof(std::uint16_t);
  static constexpr std::size_t kPageBytes = kBodyBytes + sizeof(std::uint64_t);

  std::uint64_t FirstBlock(Plane plane, int split) const override {
    return blocks_.First(plane, split);
  }
  std::uint64_t Pages() const { return (blocks_.Count() + kPageBlocks - 1) / kPageBlocks; }

  SplitGrid blocks_;
  std::uint64_t header_bytes_;
  std::uint64_t seed_;
};

}  // namespace awari
