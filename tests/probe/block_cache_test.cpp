#include "probe/lookup/block_cache.h"

#include <gtest/gtest.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <random>
#include <thread>

namespace awari {
namespace {

BlockCache::Entry EntryOf(std::uint64_t key) {
  BlockCache::Entry entry;
  entry.fill(static_cast<std::byte>(key));
  return entry;
}

TEST(BlockCache, AHandleKeepsItsEntryWhateverElseHappens) {
  BlockCache cache(0);
  cache.Insert(1, 0, EntryOf(1));
  const BlockCache::Handle handle = cache.Find(1, 0);
  ASSERT_TRUE(handle);
  for (std::uint64_t key = 2; key < 100; ++key) cache.Insert(key, 0, EntryOf(key));
  cache.DropIf([](std::uint64_t key) { return key != 99; });
  EXPECT_FALSE(cache.Find(1, 0));
  EXPECT_TRUE(cache.Find(99, 0));
  for (std::uint64_t key = 100; key < 200; ++key) cache.Insert(key, 0, EntryOf(key));
  EXPECT_EQ(*handle, EntryOf(1));
}

TEST(BlockCache, KeepsWhatIsUsedAgainAmongWhatIsNot) {
  BlockCache cache(0);
  cache.Insert(1, BlockCache::kMostCredit, EntryOf(1));
  for (std::uint64_t key = 2; key < 1000; ++key) {
    cache.Insert(key, 0, EntryOf(key));
    ASSERT_TRUE(key % 4 != 0 || cache.Find(1, BlockCache::kMostCredit)) << key;
  }
}

TEST(BlockCache, StaysWithinItsBytesAndTakesAnyBudget) {
  EXPECT_LE(BlockCache(1 << 20).Capacity() * sizeof(BlockCache::Entry), 1U << 20);
  BlockCache everything(UINT64_MAX);
  everything.Insert(5, 0, EntryOf(5));
  EXPECT_TRUE(everything.Find(5, 0));
}

TEST(BlockCache, ReservesLittleUntilItFills) {
  const auto reserved_bytes = [] {
    std::int64_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    return pages * sysconf(_SC_PAGESIZE);
  };
  const std::int64_t before = reserved_bytes();
  ASSERT_GT(before, 0);
  const BlockCache cache(1 << 30);
  EXPECT_LT(reserved_bytes() - before, 32 << 20);
}

TEST(BlockCache, ThreadsInOneSetSeeOnlyWholeEntries) {
  BlockCache cache(0);
  std::atomic<int> hits = 0;
  std::array<std::jthread, 4> threads;
  for (int seed = 0; std::jthread & thread : threads) {
    thread = std::jthread([&, random = std::minstd_rand(++seed)]() mutable {
      for (int round = 0; round < 20000; ++round) {
        const std::uint64_t key = 1 + random() % 20;
        if (round % 500 == 0) cache.DropIf([&](std::uint64_t other) { return other < key; });
        if (const BlockCache::Handle handle = cache.Find(key, 1)) {
          ASSERT_TRUE(*handle == EntryOf(key));
          ++hits;
        } else {
          cache.Insert(key, 0, EntryOf(key));
        }
      }
    });
  }
  for (std::jthread& thread : threads) thread.join();
  EXPECT_GT(hits, 0);
}

}  // namespace
}  // namespace awari
