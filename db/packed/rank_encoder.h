#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "db/encoder.h"
#include "db/packed/rank_codes.h"

namespace awari {

// The codes for a plane in whose sample each pair of ranks, by RankCodes::PairOf, came up so often.
RankCodes FitRankCodes(int stones, std::span<const std::uint64_t> pair_counts);

// Writes the blocks of one plane of a packed table. Thread-safe.
class RankEncoder {
 public:
  // The layout outlives it.
  RankEncoder(const LayoutOfFormat2& layout, int stones, const RankCodes& codes);

  // Adds the next block to a part, in the code that makes it shortest. Returns its stored bytes.
  std::span<const std::byte> AddBlock(std::span<const std::int8_t> ranks, EncodedPart& part) const;

 private:
  using Lengths = std::uint16_t __attribute__((vector_size(2 * RankCodes::kCodes)));

  const LayoutOfFormat2& layout_;
  int stones_;
  std::vector<Lengths> lengths_;      // by pair
  std::vector<std::uint64_t> words_;  // by code and pair: its bits at the top, its length below
};

}  // namespace awari
