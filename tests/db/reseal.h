// Makes the checksums of an altered table file right again, so that a test reaches the checks
// behind them. It is written from docs/format.md and shares nothing with db/ but the hash.
#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <string>

#include "db/checksum.h"

namespace awari {

inline constexpr std::size_t kVersionAt = 16;
inline constexpr std::size_t kRulesAt = 20;
inline constexpr std::size_t kStonesAt = 21;
inline constexpr std::size_t kPlanesAt = 22;
inline constexpr std::size_t kBlockBitsAt = 23;
inline constexpr std::size_t kFirstPlaneAt = 40;
inline constexpr std::size_t kPlaneBytes = 824;

// Reads and writes outside the file are ignored, since it may be malformed in any way.
class Resealer {
 public:
  explicit Resealer(std::string& file) : file_(file) {}

  void Header() {
    const std::uint64_t end = HeaderEnd();
    Put(end - 8, 8, Hash(0, end - 8, 0));
  }

  void All() {
    constexpr std::size_t kPageBytes = 400;
    Header();
    std::uint64_t seed = Get(kStonesAt, 1) << 48 | Get(kRulesAt, 1) << 56;
    for (std::uint64_t place = 0; place < Get(kPlanesAt, 1); ++place) {
      seed |= std::uint64_t{1} << (40 + Get(kFirstPlaneAt + place * kPlaneBytes, 1) % 8);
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

 private:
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
  std::uint64_t HeaderEnd() const { return 8 + Get(4, 4); }

  std::string& file_;
};

}  // namespace awari
