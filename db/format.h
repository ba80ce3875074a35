// The bytes of a table file; docs/format.md describes them and must change with this file.
//
//     header | index: pages that locate and checksum 64 blocks each | blocks: a zstd frame each
//
// Blocks run plane by plane and split by split (by the mover's stones), each split in the order of
// IndexInSplit. No block straddles two splits.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "db/file.h"
#include "db/table.h"
#include "indexer/index.h"

namespace awari {

inline constexpr std::uint32_t kFormatVersion = 1;
inline constexpr std::size_t kBlockValues = 8192;
inline constexpr std::size_t kMaxBlockBytes = kBlockValues + 256;
inline constexpr std::size_t kPageBlocks = 64;

using Digest = std::array<std::uint8_t, 32>;  // SHA-256
std::string ToHex(const Digest& digest);

// Boards by value; the count for value v is at v + kMaxStones.
using Histogram = std::array<std::uint64_t, 2 * kMaxStones + 1>;

struct PlaneSummary {
  Plane plane = Plane::kValue;
  Digest digest{};  // of the plane in the order of BoardIndex
  Histogram histogram{};
};

struct TableHeader {
  TableId id;
  std::uint64_t file_bytes = 0;
  std::vector<PlaneSummary> planes;  // those of PlanesOf
};

struct IndexPage {
  struct Entry {
    std::uint32_t checksum = 0;
    std::uint16_t bytes = 0;  // 0 past the last block
  };

  std::uint64_t first_offset = 0;
  std::array<Entry, kPageBlocks> entries{};
};

struct BlockPosition {
  std::uint64_t block = 0;  // counted through the whole file
  std::uint32_t offset = 0;
};

// Where things are in a file. It follows from the stone count and the planes alone.
class TableLayout {
 public:
  explicit TableLayout(const TableHeader& header);

  std::uint64_t Blocks() const { return plane_count_ * first_block_.back(); }
  std::uint64_t Pages() const { return (Blocks() + kPageBlocks - 1) / kPageBlocks; }
  std::uint64_t PageOffset(std::uint64_t page) const;
  std::uint64_t FirstBlockOffset() const { return PageOffset(Pages()); }
  std::size_t ValuesIn(std::uint64_t block) const;

  // These require a plane that the table has, and a board of its stone count.
  std::uint64_t FirstBlock(Plane plane, int mover_stones) const {
    return static_cast<int>(plane) * first_block_.back() + first_block_[mover_stones];
  }
  BlockPosition Locate(Plane plane, const Board& board) const {
    const std::uint64_t index = IndexInSplit(board);
    return {FirstBlock(plane, board.mover.Stones()) + index / kBlockValues,
            static_cast<std::uint32_t>(index % kBlockValues)};
  }

  void WritePage(const File& file, std::uint64_t page, const IndexPage& contents) const;
  // Throws Error(kDamagedTable).
  IndexPage ReadPage(const File& file, std::uint64_t page) const;

 private:
  std::uint64_t PageSeed(std::uint64_t page) const;

  TableId id_;
  std::uint64_t plane_count_;
  std::vector<std::uint64_t> first_block_;  // by split within a plane, then the plane's total
};

std::uint64_t Checksum(std::span<const std::byte> bytes, std::uint64_t seed = 0);
inline std::uint32_t BlockChecksum(std::span<const std::byte> frame) {
  return static_cast<std::uint32_t>(Checksum(frame));
}

// Everything before the first index page.
void WriteHeader(const File& file, const TableHeader& header);
// Throws Error(kDamagedTable), also if the file is another table than `expected` or is not as long
// as it says, and Error(kNewerFormat).
TableHeader ReadHeader(const File& file, TableId expected);

[[noreturn]] void ThrowDamaged(const std::filesystem::path& path, TableId id,
                               const std::string& cause);

}  // namespace awari
