// What the system allows this process, for the reader and for all that is built on it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

namespace awari {

std::uint64_t PhysicalMemory();

// The lower of `ulimit -v` and `ulimit -d`, in bytes. Empty if neither is set.
std::optional<std::uint64_t> AddressSpaceLimit();

// `ulimit -n`.
std::uint64_t DescriptorLimit();

inline constexpr std::size_t kHugePage = 2 << 20;

// Only a hint. It covers the whole huge pages within those bytes, so no more becomes resident.
void AskForHugePages(void* memory, std::size_t bytes);

}  // namespace awari
