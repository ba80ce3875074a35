#include "solver/runtime/machine.h"

#include <malloc.h>
#include <omp.h>
#include <pthread.h>
#include <sched.h>

#include <algorithm>
#include <fstream>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "db/process.h"

namespace awari {
namespace {

// Word number `index` of a file. Empty if it is not a count, as with "max" and "-1" for no limit.
std::optional<std::uint64_t> NumberIn(const std::filesystem::path& file, int index = 0) {
  std::ifstream in(file);
  std::int64_t number = -1;
  for (; index >= 0; --index) {
    if (!(in >> number) || number < 0) return std::nullopt;
  }
  return number;
}

std::optional<std::uint64_t> NumberAfter(const std::filesystem::path& file, std::string_view key) {
  std::ifstream in(file);
  std::uint64_t number = 0;
  for (std::string word; in >> word;) {
    if (word == key && in >> number) return number;
  }
  return std::nullopt;
}

// The control groups that hold this process, of either version, with all that lie above them.
std::vector<std::filesystem::path> ControlGroups(const std::filesystem::path& root) {
  std::vector<std::filesystem::path> groups;
  std::ifstream in(root / "proc/self/cgroup");
  for (std::string id, controllers, path;
       std::getline(in, id, ':') && std::getline(in, controllers, ':') && std::getline(in, path);) {
    groups.push_back(root / "sys/fs/cgroup" / controllers);
    for (const auto& part : std::filesystem::path(path).relative_path()) {
      groups.push_back(groups.back() / part);
    }
  }
  return groups;
}

// With OMP_PLACES or OMP_PROC_BIND set, OpenMP has bound the first thread to one place before main
// began. The processors that the process was given are then those of all its places.
std::optional<cpu_set_t> ProcessorsOfThePlaces() {
  if (omp_get_proc_bind() == omp_proc_bind_false || omp_get_num_places() == 0) return std::nullopt;
  cpu_set_t mask{};
  for (int place = 0; place < omp_get_num_places(); ++place) {
    std::vector<int> processors(omp_get_place_num_procs(place));
    omp_get_place_proc_ids(place, processors.data());
    for (const int processor : processors) CPU_SET(processor, &mask);
  }
  return mask;
}

std::optional<cpu_set_t> OurProcessors() {
  if (const std::optional<cpu_set_t> places = ProcessorsOfThePlaces()) return places;
  cpu_set_t mask{};
  return sched_getaffinity(0, sizeof mask, &mask) == 0 ? std::optional(mask) : std::nullopt;
}

}  // namespace

void UnbindThisThread() {
  if (const auto mask = ProcessorsOfThePlaces()) sched_setaffinity(0, sizeof *mask, &*mask);
}

int AvailableThreads(const std::filesystem::path& root) {
  const std::optional<cpu_set_t> mask = OurProcessors();
  std::uint64_t threads = mask ? CPU_COUNT(&*mask) : std::thread::hardware_concurrency();
  for (const auto& group : ControlGroups(root)) {
    for (const auto& [quota, period] :
         {std::pair(NumberIn(group / "cpu.max"), NumberIn(group / "cpu.max", 1)),
          std::pair(NumberIn(group / "cpu.cfs_quota_us"), NumberIn(group / "cpu.cfs_period_us"))}) {
      if (quota && period > 0U) threads = std::min(threads, (*quota + *period - 1) / *period);
    }
  }
  return std::max(1, static_cast<int>(threads));
}

std::uint64_t AvailableMemory(const std::filesystem::path& root) {
  std::uint64_t bytes =
      NumberAfter(root / "proc/meminfo", "MemAvailable:").value_or(PhysicalMemory() / 1024) * 1024;

  struct Names {
    const char *limit, *usage, *stat_prefix;
  };
  for (const auto& group : ControlGroups(root)) {
    for (const Names names :
         {Names{"memory.max", "memory.current", ""}, Names{"memory.high", "memory.current", ""},
          Names{"memory.limit_in_bytes", "memory.usage_in_bytes", "total_"}}) {
      const std::optional<std::uint64_t> limit = NumberIn(group / names.limit);
      if (!limit) continue;
      // Usage counts the page cache, which is given up on demand however lately it was used. Files
      // on tmpfs cannot be, and are on neither of these lists.
      std::uint64_t used = NumberIn(group / names.usage).value_or(0);
      for (const char* const list : {"active_file", "inactive_file"}) {
        const auto cache =
            NumberAfter(group / "memory.stat", names.stat_prefix + std::string(list));
        used -= std::min(used, cache.value_or(0));
      }
      bytes = std::min(bytes, *limit - std::min(*limit, used));
    }
  }

  return std::min(bytes, AddressSpaceLimit().value_or(bytes));
}

int ThreadsWithinAddressSpace() {
  constexpr std::uint64_t kBytesAThread = 160 << 20;
  const std::uint64_t most = AddressSpaceLimit().value_or(UINT64_MAX) / kBytesAThread;
  return static_cast<int>(std::clamp<std::uint64_t>(most, 1, AvailableThreads()));
}

std::uint64_t AddressSpaceLeftBeside(int threads) {
  const std::optional<std::uint64_t> limit = AddressSpaceLimit();
  if (!limit) return UINT64_MAX;
#ifdef M_ARENA_MAX
  mallopt(M_ARENA_MAX, 1);
#endif
  pthread_attr_t defaults;
  std::size_t stack = 0;
  pthread_attr_init(&defaults);
  pthread_attr_getstacksize(&defaults, &stack);
  pthread_attr_destroy(&defaults);
  const std::uint64_t mapped = NumberAfter("/proc/self/status", "VmSize:").value_or(0) * 1024;
  return *limit - std::min(*limit, mapped + (threads - 1) * stack);
}

std::vector<int> MemoryNodes(const std::filesystem::path& root) {
  const cpu_set_t mask = OurProcessors().value_or(cpu_set_t{});
  std::vector<int> nodes;
  std::error_code no_nodes;
  for (const auto& node :
       std::filesystem::directory_iterator(root / "sys/devices/system/node", no_nodes)) {
    const std::string name = node.path().filename();
    if (!name.starts_with("node")) continue;
    for (int processor = 0; processor < CPU_SETSIZE; ++processor) {
      if (!CPU_ISSET(processor, &mask) ||
          !std::filesystem::exists(node.path() / ("cpu" + std::to_string(processor)), no_nodes))
        continue;
      nodes.push_back(std::stoi(name.substr(4)));
      break;
    }
  }
  std::ranges::sort(nodes);
  return nodes;
}

}  // namespace awari
