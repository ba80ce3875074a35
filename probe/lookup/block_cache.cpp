#include "probe/lookup/block_cache.h"

#include <sys/mman.h>

#include <algorithm>
#include <new>
#include <string>

#include "awari/error.h"
#include "db/process.h"

namespace awari {

BlockCache::BlockCache(std::uint64_t bytes) {
  constexpr std::size_t kAllocatorBytes = 16;
  constexpr std::size_t kFullSetBytes = sizeof(Set) + kWays * (sizeof(Entry) + kAllocatorBytes);
  // A budget of "everything" needs an end, since the sets are reserved at once.
  const std::uint64_t usable =
      std::min({bytes, PhysicalMemory(), AddressSpaceLimit().value_or(bytes)});
  const std::size_t sets = std::max<std::uint64_t>(1, usable / kFullSetBytes);
  // A new mapping is all zeros, and costs nothing until it is written.
  void* const memory =
      mmap(nullptr, sets * sizeof(Set), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) {
    throw Error(ErrorCode::kOutOfMemory,
                "no room for a cache of " + std::to_string(bytes) +
                    " bytes. Ask for a smaller one, or raise the limit on memory (ulimit -v).");
  }
  sets_ = {static_cast<Set*>(memory), sets};
}

BlockCache::~BlockCache() {
  for (const Set& set : sets_) {
    for (const Entry* entry : set.entries) delete entry;
  }
  munmap(sets_.data(), sets_.size_bytes());
}

void BlockCache::Insert(std::uint64_t key, unsigned credit,
                        std::span<const std::byte> bytes) noexcept {
  Set& set = SetOf(key);
  const std::size_t way = Claim(set, key);
  if (way == kWays) return;
  Entry* entry = set.entries[way].load(std::memory_order_relaxed);
  if (entry == nullptr) set.entries[way] = entry = new (std::nothrow) Entry;
  if (entry != nullptr) std::ranges::copy(bytes, entry->begin());
  set.words[way].store(entry != nullptr ? WordOf(key, credit) : 0, std::memory_order_release);
}

void BlockCache::PrepareInsert(std::uint64_t key) const noexcept {
  constexpr std::size_t kLineBytes = 64;
  const Set& set = SetOf(key);
  for (std::size_t step = 0; step < kWays; ++step) {
    const std::size_t way = (FirstWay(key) + step) % kWays;
    if (set.words[way].load(std::memory_order_relaxed) % (1 << kKeyShift) != 0) continue;
    const Entry* entry = set.entries[way].load(std::memory_order_relaxed);
    for (std::size_t at = 0; entry != nullptr && at < entry->size(); at += kLineBytes)
      PrefetchToWrite(&(*entry)[at]);
    return;
  }
}

// Two threads may both insert one key. That wastes a place, and the entries are alike.
std::size_t BlockCache::Claim(Set& set, std::uint64_t key) noexcept {
  constexpr std::uint64_t kBeingWritten = 1;  // no key, and one user
  std::size_t start = FirstWay(key);
  for (std::size_t way = kWays; way-- > 0;) {
    const std::uint64_t seen = set.words[way].load(std::memory_order_relaxed);
    if (seen >> kKeyShift == key) return kWays;
    if (seen == 0) start = way;
  }
  for (std::size_t step = 0; step < kWays * (kMostCredit + 1); ++step) {
    const std::size_t way = (start + step) % kWays;
    std::atomic<std::uint64_t>& word = set.words[way];
    std::uint64_t seen = word.load(std::memory_order_relaxed);
    if ((seen & kUsers) != 0) continue;
    const bool spent = (seen & kMostCredit * kOneCredit) == 0;
    if (word.compare_exchange_strong(seen, spent ? kBeingWritten : seen - kOneCredit,
                                     std::memory_order_acquire, std::memory_order_relaxed) &&
        spent) {
      return way;
    }
  }
  return kWays;
}

void BlockCache::DropIf(const std::function<bool(std::uint64_t)>& unwanted) {
  for (Set& set : sets_) {
    for (std::atomic<std::uint64_t>& word : set.words) {
      for (std::uint64_t seen = word.load(std::memory_order_relaxed);
           seen >> kKeyShift != 0 && unwanted(seen >> kKeyShift);) {
        if (word.compare_exchange_weak(seen, seen & kUsers, std::memory_order_relaxed)) break;
      }
    }
  }
}

}  // namespace awari
