#include "solver/storage/arena.h"

#include <fmt/format.h>
#include <linux/mempolicy.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <stdexcept>

#include "awari/error.h"
#include "db/process.h"
#include "solver/runtime/machine.h"

namespace awari {
namespace {

std::size_t WholePages(std::size_t bytes) { return PiecesOf(bytes, kHugePage) * kHugePage; }

// Only a hint, and a policy that the user has set, as by numactl, stands.
void Interleave(void* memory, std::size_t bytes) {
  const std::vector<int> nodes = MemoryNodes();
  int policy = MPOL_DEFAULT;
  if (nodes.size() < 2 || syscall(SYS_get_mempolicy, &policy, nullptr, 0, nullptr, 0) != 0 ||
      policy != MPOL_DEFAULT)
    return;
  constexpr std::size_t kWordBits = 64;
  std::vector<std::uint64_t> mask(nodes.back() / kWordBits + 1);
  for (const int node : nodes) mask[node / kWordBits] |= std::uint64_t{1} << node % kWordBits;
  syscall(SYS_mbind, memory, bytes, MPOL_INTERLEAVE, mask.data(), mask.size() * kWordBits + 1, 0);
}

}  // namespace

Arena::Arena(std::size_t capacity)
    : capacity_(WholePages(std::max<std::size_t>(capacity, 1))), limit_(capacity_) {
  void* memory =
      mmap(nullptr, capacity_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) {
    throw Error(ErrorCode::kOutOfMemory,
                fmt::format("the system refused {} MiB of memory. Free some, or build within less "
                            "by --memory.",
                            capacity_ >> 20));
  }
  madvise(memory, capacity_, MADV_HUGEPAGE);
  Interleave(memory, capacity_);
  memory_ = static_cast<Cell*>(memory);
}

Arena::~Arena() { munmap(memory_, capacity_); }

Cell* Arena::Take(std::size_t bytes) {
  if (used_ + bytes > limit_) throw std::logic_error("a table outgrew its planned memory");
  used_ += bytes;
  return memory_ + used_ - bytes;
}

void Arena::Limit(std::size_t bytes) {
  limit_ = std::min(bytes, capacity_);
  touched_ = std::min(touched_, WholePages(limit_));
  madvise(memory_ + WholePages(limit_), capacity_ - WholePages(limit_), MADV_DONTNEED);
}

void Arena::Touch(const Workers& workers) {
  constexpr std::size_t kPage = 4096;
  workers.ForPieces({touched_, std::max(touched_, limit_)}, kHugePage, [&](Range bytes, int) {
    for (std::size_t at = bytes.first; at < bytes.end; at += kPage) memory_[at] = 0;
  });
  touched_ = WholePages(limit_);
}

void Arena::ShrinkTo(std::size_t bytes) {
  const std::size_t kept = std::min(capacity_, WholePages(std::max<std::size_t>(bytes, 1)));
  if (kept < capacity_) munmap(memory_ + kept, capacity_ - kept);
  capacity_ = kept;
  limit_ = std::min(limit_, kept);
}

}  // namespace awari
