#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "db/header.h"
#include "db/layout_2.h"

struct ZSTD_CCtx_s;

namespace awari {

// All that the writers of the other parts must know of one.
struct PartSummary {
  std::uint64_t bytes = 0;
  Digest hash{};  // of the values, if the table is plain
  Histogram histogram{};
};

struct EncodedPart {
  std::uint64_t number = 0;
  PartSummary summary;
  std::vector<std::uint16_t> lengths;  // of the blocks
  std::vector<std::byte> room;         // begins with the blocks

  void Begin(std::uint64_t of_number);
  // Where the next block goes, and then, once it is there, its sealed bytes.
  std::byte* RoomForBlock(std::size_t most_bytes);
  std::span<const std::byte> AddBlock(const LayoutOfFormat2& layout, std::size_t bytes);

  std::span<const std::byte> Blocks() const { return std::span(room).first(summary.bytes); }
};

// Compresses, hashes and counts the parts of one plain plane. One thread uses it at a time. A
// part's bytes depend on its place and its values alone.
class PartEncoder {
 public:
  // The layout outlives it.
  PartEncoder(const LayoutOfFormat2& layout, std::span<const std::byte> dictionary);

  void Encode(std::uint64_t number, std::span<const std::int8_t> values, EncodedPart& part);

 private:
  const LayoutOfFormat2& layout_;
  std::unique_ptr<ZSTD_CCtx_s, std::size_t (*)(ZSTD_CCtx_s*)> context_;
};

}  // namespace awari
