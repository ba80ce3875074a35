// A canonical prefix code. A reader can skip to any symbol of a stream several codes at a time, and
// a stream has no frame. zstd offers neither, and would make packed tables larger and slower.
//
// Codes are given out in the order of their lengths and then of their symbols, each the next
// binary number. A stream has the highest bit of each code, and of each byte, first.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <vector>

namespace awari {

// Past its end it reads zeros.
class BitReader {
 public:
  static constexpr int kWindowBits = 57;

  explicit BitReader(std::span<const std::byte> bytes) : bytes_(bytes) {}

  // At least kWindowBits of the next bits, at the top.
  std::uint64_t Window() const {
    const std::size_t at = position_ / 8;
    std::uint64_t word = 0;
    if (at + sizeof word <= bytes_.size()) {
      std::memcpy(&word, &bytes_[at], sizeof word);
    } else if (at < bytes_.size()) {
      std::memcpy(&word, &bytes_[at], bytes_.size() - at);
    }
    return __builtin_bswap64(word) << position_ % 8;
  }
  void Skip(std::size_t bits) { position_ += bits; }
  std::size_t BytesBegun() const { return (position_ + 7) / 8; }

 private:
  std::span<const std::byte> bytes_;
  std::size_t position_ = 0;
};

// Thread-safe.
class PrefixCode {
 public:
  static constexpr int kLongest = 48;

  // Whether each is from 1 to kLongest, and there are codes enough.
  static bool AreLengths(std::span<const std::uint8_t> lengths);
  // By symbol, of which there are fewer than 65,536. Requires AreLengths.
  explicit PrefixCode(std::span<const std::uint8_t> lengths);

  // Calls visit(symbol, code, length) for each.
  template <class Visit>
  void ForEach(const Visit& visit) const {
    std::uint64_t code = 0;
    for (std::size_t length = 1, at = 0; length <= kLongest; ++length, code *= 2) {
      for (std::size_t left = counts_[length]; left > 0; --left)
        visit(symbols_[at++], code++, length);
    }
  }

  // Both are false if the bits are no code.
  bool Read(BitReader& bits, std::span<std::uint16_t> symbols) const;
  bool Skip(BitReader& bits, std::size_t symbols) const;

 private:
  static constexpr int kTableBits = 11;
  static constexpr int kLookupsAWindow = BitReader::kWindowBits / kTableBits;

  struct Decoded {
    std::uint16_t symbol = 0;
    std::uint16_t length = 0;  // or 0 if the bits do not begin with a whole code
  };
  // The whole codes that the bits begin with.
  struct Run {
    std::uint8_t bits : 4;
    std::uint8_t symbols : 4;
  };

  static std::size_t TableIndex(std::uint64_t window) { return window >> (64 - kTableBits); }
  std::optional<std::uint16_t> ReadOne(BitReader& bits) const;

  std::array<std::uint32_t, kLongest + 1> counts_{};  // by length
  std::vector<std::uint16_t> symbols_;                // in the order of their codes
  std::array<Decoded, 1 << kTableBits> firsts_{};
  std::array<Run, 1 << kTableBits> runs_{};
};

}  // namespace awari
