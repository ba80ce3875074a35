// How a block of a packed table stands for its ranks. After its checksum come three bits that
// choose one of the plane's eight codes, and then the code of each pair of ranks.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "db/packed/prefix_code.h"

namespace awari {

// Thread-safe.
class RankCodes {
 public:
  static constexpr int kChoiceBits = 3;
  static constexpr std::size_t kCodes = 1 << kChoiceBits;
  static constexpr std::size_t kChecksumBytes = 4;

  // Of a table with that many stones.
  static constexpr std::size_t Ranks(int stones) { return 2 * stones + 1; }
  static constexpr std::size_t Pairs(int stones) { return Ranks(stones) * Ranks(stones); }
  static constexpr std::size_t PairOf(int stones, int first, int second) {
    return first * Ranks(stones) + second;
  }

  // `lengths` has those of every pair, code by code. Empty if they are not those of prefix codes.
  static std::optional<RankCodes> Of(int stones, std::vector<std::uint8_t> lengths);

  const std::vector<std::uint8_t>& Lengths() const { return lengths_; }
  const PrefixCode& Code(std::size_t choice) const { return codes_[choice]; }

  // False unless the block holds exactly that many ranks.
  bool Decode(std::span<const std::byte> block, std::span<std::int8_t> ranks) const;
  // One of them, by skipping those before it. Empty if the block holds none there.
  std::optional<int> RankAt(std::span<const std::byte> block, std::size_t place) const;

 private:
  RankCodes() = default;

  std::vector<std::array<std::int8_t, 2>> pairs_;
  std::vector<std::uint8_t> lengths_;
  std::vector<PrefixCode> codes_;
};

}  // namespace awari
