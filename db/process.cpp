#include "db/process.h"

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <memory>

namespace awari {
namespace {

rlim_t SoftLimit(decltype(RLIMIT_AS) resource) {
  rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(resource, &limit);
  return limit.rlim_cur;
}

}  // namespace

std::uint64_t PhysicalMemory() {
  return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
}

std::optional<std::uint64_t> AddressSpaceLimit() {
  const rlim_t bytes = std::min(SoftLimit(RLIMIT_AS), SoftLimit(RLIMIT_DATA));
  return bytes == RLIM_INFINITY ? std::nullopt : std::optional(bytes);
}

std::uint64_t DescriptorLimit() { return SoftLimit(RLIMIT_NOFILE); }

void AskForHugePages(void* memory, std::size_t bytes) {
  if (std::align(kHugePage, kHugePage, memory, bytes) == nullptr) return;
  madvise(memory, bytes / kHugePage * kHugePage, MADV_HUGEPAGE);
}

}  // namespace awari
