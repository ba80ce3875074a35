// Makes the checksums of an altered table file right again, so that a test reaches the checks
// behind them. It is written from docs/format.md and shares nothing with db/ but the hash.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>

#include "db/checksum.h"
#include "indexer/index.h"

namespace awari {

inline constexpr std::size_t kVersionAt = 16;
inline constexpr std::size_t kRulesAt = 20;
inline constexpr std::size_t kStonesAt = 21;
inline constexpr std::size_t kPlanesAt = 22;
inline constexpr std::size_t kBlockBitsAt = 23;
inline constexpr std::size_t kCommonBytes = 40;  // that begin a header of any format
inline constexpr std::size_t kFormat1PlaneBytes = 824;
inline constexpr std::size_t kFormat2SourcesAt = 72;

// Reads and writes outside the file are ignored, since it may be malformed in any way.
class Resealer {
 public:
  explicit Resealer(std::string& file) : file_(file) {}

  std::uint64_t HeaderEnd() const { return 8 + Get(4, 4); }

  bool Packed() const { return Within(8, 8) && file_.substr(8, 8) == "AWARIPAK"; }

  void All() {
    Put(HeaderEnd() - 8, 8, Hash(0, HeaderEnd() - 8, 0));
    if (Get(kVersionAt, 4) == 1) Format1();
    if (Get(kVersionAt, 4) == (Packed() ? 3 : 2)) Format2();
  }

 private:
  void Format1() {
    constexpr std::size_t kPageBytes = 400;
    std::uint64_t seed = Get(kStonesAt, 1) << 48 | Get(kRulesAt, 1) << 56;
    for (std::uint64_t place = 0; place < Get(kPlanesAt, 1); ++place) {
      seed |= std::uint64_t{1} << (40 + Get(kCommonBytes + place * kFormat1PlaneBytes, 1) % 8);
    }
    const std::uint64_t pages = Get(HeaderEnd() + 4, 4) / kPageBytes;
    for (std::uint64_t page = 0; page < pages; ++page) {
      const std::uint64_t at = HeaderEnd() + 8 + page * kPageBytes;
      if (!Within(at, kPageBytes)) return;
      std::uint64_t block = Get(at, 8);
      for (std::size_t slot = 0; slot < 64; ++slot) {
        const std::uint64_t bytes = Get(at + 264 + 2 * slot, 2);
        if (bytes != 0) Put(at + 8 + 4 * slot, 4, Hash(block, bytes, 0));
        block += bytes;
      }
      Put(at + 392, 8, Hash(at, 392, seed | page));
    }
  }

  void Format2() {
    const auto stones = static_cast<int>(Get(kStonesAt, 1));
    if (stones > kMaxStones || !Within(0, kCommonBytes)) return;
    const std::uint64_t seed = Packed() ? Format3Seed() : Format2Seed();
    std::uint64_t at = HeaderEnd();
    std::uint64_t part = 0;
    for (std::uint64_t plane = 0; plane < Get(kPlanesAt, 1); ++plane) {
      for (int split = 0; split <= stones; ++split) {
        for (std::uint64_t left = (Entries(stones, split) + 1023) / 1024; left > 0; ++part) {
          if (!Within(at, 1)) return;
          const std::uint64_t blocks = std::min<std::uint64_t>(left, 512);
          at = Format2Page(at, blocks, seed + part, seed + 512 * part);
          left -= blocks;
        }
      }
    }
  }

  std::uint64_t Entries(int stones, int split) const {
    if (!Packed()) return SplitSize(stones, split);
    const std::uint64_t columns = 2 * split < stones ? 0 : CountWithEmptyPit(stones - split);
    std::uint64_t entries = 0;
    for (std::uint64_t first = 0; first < columns; first += 64) {
      entries += std::min<std::uint64_t>(64, columns - first) *
                 (HalfCount(split) - (2 * split == stones ? first : 0));
    }
    return entries;
  }

  std::uint64_t Format3Seed() const {
    const std::uint64_t n = Get(kStonesAt, 1);
    const std::uint64_t model =
        3584 * (n + 1) + (8 * n + 1) * (2 * n + 1) + 8 * (2 * n + 1) * (2 * n + 1);
    std::string seeded = file_.substr(kRulesAt, 2);
    std::uint64_t at = kFormat2SourcesAt + 8 + 48 * std::popcount(Get(kFormat2SourcesAt, 8));
    for (std::uint64_t plane = 0; plane < Get(kPlanesAt, 1); ++plane, at += 776 + model) {
      if (Within(at + 776, model)) seeded += file_.substr(at + 776, model);
    }
    seeded += file_.substr(kCommonBytes, 32);
    return Checksum(std::as_bytes(std::span(seeded)));
  }

  std::uint64_t Format2Seed() const {
    std::string seeded = file_.substr(kRulesAt, 2);
    std::uint64_t at = kFormat2SourcesAt + 8 + 32 * std::popcount(Get(kFormat2SourcesAt, 8));
    for (std::uint64_t plane = 0; plane < Get(kPlanesAt, 1); ++plane) {
      const std::uint64_t bytes = Get(at + 776, 8);
      if (Within(at + 784, bytes)) seeded += file_.substr(at + 784, bytes);
      at += 784 + bytes;
    }
    return Checksum(std::as_bytes(std::span(seeded)));
  }

  // Returns where the next page begins.
  std::uint64_t Format2Page(std::uint64_t start, std::uint64_t blocks, std::uint64_t page_seed,
                            std::uint64_t first_block_seed) {
    std::uint64_t at = start;
    std::uint64_t block = 0;
    for (std::uint64_t slot = 0; slot < blocks; ++slot, at += 2) {
      if (slot % 64 == 0) {
        block = Get(at, 8);
        at += 8;
      }
      const std::uint64_t bytes = Get(at, 2);
      Put(block, 4, Hash(block + 4, bytes - 4, 0) + first_block_seed + slot);
      block += bytes;
    }
    Put(at, 8, Hash(start, at - start, page_seed));
    return at + 8;
  }

  bool Within(std::uint64_t at, std::uint64_t bytes) const {
    return at <= file_.size() && bytes <= file_.size() - at;
  }
  std::uint64_t Get(std::uint64_t at, std::size_t bytes) const {
    std::uint64_t number = 0;
    if (Within(at, bytes)) std::memcpy(&number, &file_[at], bytes);
    return number;
  }
  void Put(std::uint64_t at, std::size_t bytes, std::uint64_t number) {
    if (Within(at, bytes)) std::memcpy(&file_[at], &number, bytes);
  }
  std::uint64_t Hash(std::uint64_t at, std::uint64_t bytes, std::uint64_t seed) const {
    return Within(at, bytes) ? Checksum(std::as_bytes(std::span(&file_[at], bytes)), seed) : 0;
  }

  std::string& file_;
};

}  // namespace awari
