#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "db/header.h"

struct ZSTD_CCtx_s;

namespace awari {

inline constexpr std::size_t kBlockValues = std::size_t{1} << BlockBitsOf(kFormatVersion);

struct IndexEntry {
  std::uint32_t checksum = 0;
  std::uint16_t bytes = 0;
};

// Consecutive blocks, ready for a TableWriter.
struct EncodedBlocks {
  std::vector<std::byte> frames;
  std::vector<IndexEntry> entries;
  Histogram histogram{};
};

// Compresses blocks. One thread uses it at a time. A block's bytes depend on its values alone.
class BlockEncoder {
 public:
  BlockEncoder();

  // `values` starts on a block of its split, and ends on one or at the split's end.
  void Encode(std::span<const std::int8_t> values, EncodedBlocks& blocks);

 private:
  std::unique_ptr<ZSTD_CCtx_s, std::size_t (*)(ZSTD_CCtx_s*)> context_;
};

}  // namespace awari
