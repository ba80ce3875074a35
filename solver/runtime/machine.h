// What this process may really use, container limits included.
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

namespace awari {

// Undoes the binding to one core that OMP_PLACES and OMP_PROC_BIND give a program's first thread,
// which every thread that it starts would inherit. OpenMP's own threads keep to their places.
void UnbindThisThread();

// `root` is where /proc and /sys are found.

// The processors of its affinity mask, or fewer if a CPU quota says so. At least 1.
int AvailableThreads(const std::filesystem::path& root = "/");

// The memory that it could take without swapping or meeting a limit.
std::uint64_t AvailableMemory(const std::filesystem::path& root = "/");

// AvailableThreads, or fewer if AddressSpaceLimit has no room for their stacks and malloc arenas.
int ThreadsWithinAddressSpace();

// What AddressSpaceLimit leaves beside what is mapped now and the stacks of that many threads.
// Under a limit it makes all threads share one malloc arena, since each would reserve 64 MiB.
// Without a limit, it is the largest number.
std::uint64_t AddressSpaceLeftBeside(int threads);

// The NUMA nodes of the processors that AvailableThreads counts, in order.
std::vector<int> MemoryNodes(const std::filesystem::path& root = "/");

}  // namespace awari
