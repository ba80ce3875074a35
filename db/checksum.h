#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace awari {

// XXH3's 64-bit hash. It finds damage; it would not stop a forger.
std::uint64_t Checksum(std::span<const std::byte> bytes, std::uint64_t seed = 0);

inline std::uint32_t ShortChecksum(std::span<const std::byte> bytes) {
  return static_cast<std::uint32_t>(Checksum(bytes));
}

}  // namespace awari
