#include "probe/lookup/block_cache.h"

#include <algorithm>

namespace awari {
namespace {

// The sets themselves are allocated at once, so a budget of "everything" needs an end: 32 GiB.
constexpr std::uint64_t kMaxCacheSets = 1 << 20;

}  // namespace

BlockCache::BlockCache(std::uint64_t bytes)
    : sets_(std::clamp<std::uint64_t>(bytes / (sizeof(Set) + kSetBlocks * sizeof(Block)), 1,
                                      kMaxCacheSets)) {}

BlockCache::Set& BlockCache::SetOf(std::uint64_t key) {
  // Fibonacci hashing spreads consecutive keys evenly, so a table that fits the cache stays in it.
  const std::uint64_t hash = key * 0x9E3779B97F4A7C15 >> 32;
  return sets_[hash * sets_.size() >> 32];
}

bool BlockCache::Set::MoveToFront(std::uint64_t key) {
  const auto found = std::find_if(places.begin(), places.end(), [&](const Place& place) {
    return place.key == key && place.block != nullptr;
  });
  if (found == places.end()) return false;
  std::rotate(places.begin(), found, found + 1);
  return true;
}

void BlockCache::Insert(std::uint64_t key, const Block& block) {
  Set& set = SetOf(key);
  const std::lock_guard lock(set.mutex);
  if (set.MoveToFront(key)) return;  // another thread decoded it meanwhile
  Place& oldest = set.places.back();
  if (oldest.block == nullptr) oldest.block = std::make_unique_for_overwrite<Block>();
  *oldest.block = block;
  oldest.key = key;
  std::rotate(set.places.begin(), set.places.end() - 1, set.places.end());
}

}  // namespace awari
