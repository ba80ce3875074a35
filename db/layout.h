// Where the blocks of a table file are, and whether they are the bytes that were written.
//
//     header | index: pages that locate the blocks | blocks: a zstd frame each, or packed ranks
//
// Blocks run plane by plane and split by split, and none straddles two splits. docs/format.md
// describes the bytes, and must change with them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "db/file.h"
#include "db/header.h"

namespace awari {

// Of any format.
inline constexpr std::size_t kMostBlockValues = 8192;

struct Extent {
  std::uint64_t offset = 0;
  std::uint64_t bytes = 0;
};

// The body of an index page, which only its layout can read.
using IndexPage = std::array<std::byte, 1088>;

// It follows from the header alone. Thread-safe.
class Layout {
 public:
  static std::unique_ptr<const Layout> Of(const TableHeader& header);
  virtual ~Layout() = default;

  // Both are powers of two. The last block of a split may be shorter.
  std::size_t BlockValues() const { return std::size_t{1} << block_bits_; }
  std::size_t PageBlocks() const { return std::size_t{1} << page_bits_; }

  // The block that holds a split's board number `index`. A split's blocks have consecutive numbers.
  std::uint64_t BlockOf(Plane plane, int split, std::uint64_t index) const {
    return FirstBlock(plane, split) + (index >> block_bits_);
  }
  std::uint64_t PageOf(std::uint64_t block) const { return block >> page_bits_; }

  // The page's body. Its checksum follows.
  virtual Extent PageExtent(std::uint64_t page) const = 0;
  // Ties a page to its place in this very table.
  virtual std::uint64_t PageSeed(std::uint64_t page) const = 0;
  virtual std::uint64_t FirstBlockOffset() const = 0;
  // Whether the bytes that only this format has between header and index are right.
  virtual bool IndexBeginsRightly(const ReadOnlyFile& /*file*/) const { return true; }

  // These take the page of that block.
  virtual Extent BlockExtent(const IndexPage& page, std::uint64_t block) const = 0;
  // Turns a block's stored bytes into its zstd frame. False if they fail their checksum.
  virtual bool Unseal(const IndexPage& page, std::uint64_t block,
                      std::span<std::byte> bytes) const = 0;

 protected:
  Layout(int block_bits, int page_bits) : block_bits_(block_bits), page_bits_(page_bits) {}

  virtual std::uint64_t FirstBlock(Plane plane, int split) const = 0;
  // Of one of the blocks that follow each other from `offset` on, with these 16-bit lengths.
  static Extent ExtentInGroup(std::uint64_t offset, std::span<const std::byte> lengths,
                              std::size_t slot);

 private:
  int block_bits_;
  int page_bits_;
};

}  // namespace awari
