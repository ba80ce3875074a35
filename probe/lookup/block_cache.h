#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

#include "db/layout.h"

namespace awari {

// Keeps decoded values and index pages in a bounded number of bytes. Thread-safe, with no lock.
//
// A key belongs to one set of eight places. Each place has one atomic word, and a set's words share
// a cache line, so threads meet only when they want nearly the same entry.
//
//     key: 50 bits, or 0 if the place is empty | credit: 3 | users: 11
//
// A place is rewritten only while it has no users. Whoever needs room goes round the set and takes
// a credit from each entry, until one has none left; a hit restores an entry's credit.
class BlockCache {
 public:
  using Entry = IndexPage;  // the larger of the two things that it keeps
  static constexpr int kKeyBits = 50;
  static constexpr unsigned kMostCredit = 7;

  // Keeps an entry as it is for as long as it lives.
  class Handle {
   public:
    Handle() = default;
    Handle(std::atomic<std::uint64_t>& word, const Entry& entry) : word_(&word), entry_(&entry) {}
    ~Handle() {
      if (word_ != nullptr) word_->fetch_sub(1, std::memory_order_release);
    }
    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;

    explicit operator bool() const { return word_ != nullptr; }
    const Entry& operator*() const { return *entry_; }

   private:
    std::atomic<std::uint64_t>* word_ = nullptr;
    const Entry* entry_ = nullptr;
  };

  // Holds at least one set, however few the bytes. Memory is taken only as the cache fills.
  explicit BlockCache(std::uint64_t bytes);
  ~BlockCache();
  BlockCache(const BlockCache&) = delete;
  BlockCache& operator=(const BlockCache&) = delete;

  std::size_t Capacity() const { return sets_.size() * kWays; }

  // A key is never 0.
  Handle Find(std::uint64_t key, unsigned credit) noexcept {
    Set& set = SetOf(key);
    PrefetchToWrite(&set.words);  // as a hit will, and the Insert after a miss
    __builtin_prefetch(&set.entries);
    for (std::size_t way = 0; way < kWays; ++way) {
      std::atomic<std::uint64_t>& word = set.words[way];
      for (std::uint64_t seen = word.load(std::memory_order_relaxed);
           seen >> kKeyShift == key && (seen & kUsers) != kUsers;) {
        if (word.compare_exchange_weak(seen, WordOf(key, credit) + (seen & kUsers) + 1,
                                       std::memory_order_acquire, std::memory_order_relaxed)) {
          return {word, *set.entries[way].load(std::memory_order_relaxed)};
        }
      }
    }
    return {};
  }

  // Does nothing if the key is there already, if every place of its set is in use, or if memory has
  // run out.
  void Insert(std::uint64_t key, unsigned credit, std::span<const std::byte> bytes) noexcept;

  // Has the processor fetch the place that Insert would now take, which may be in another's cache.
  void PrepareInsert(std::uint64_t key) const noexcept;

  void DropIf(const std::function<bool(std::uint64_t key)>& unwanted);

 private:
  static constexpr std::size_t kWays = 8;
  static constexpr int kKeyShift = 64 - kKeyBits;
  static constexpr std::uint64_t kOneCredit = 1 << 11;
  static constexpr std::uint64_t kUsers = kOneCredit - 1;

  // All zeros is an empty one.
  struct Set {
    std::array<std::atomic<std::uint64_t>, kWays> words;
    std::array<std::atomic<Entry*>, kWays> entries;  // owned; null until the place is first used
  };

  static void PrefetchToWrite(const void* line) { __builtin_prefetch(line, 1); }
  static std::size_t FirstWay(std::uint64_t key) { return (HashOf(key) >> 16) % kWays; }
  static std::uint64_t WordOf(std::uint64_t key, unsigned credit) {
    return key << kKeyShift | credit * kOneCredit;
  }
  // Fibonacci hashing spreads consecutive keys evenly, so a table that fits the cache stays in it.
  static std::uint64_t HashOf(std::uint64_t key) { return key * 0x9E3779B97F4A7C15; }
  Set& SetOf(std::uint64_t key) const { return sets_[(HashOf(key) >> 32) * sets_.size() >> 32]; }
  // The way of a place that is now the caller's alone, or kWays.
  static std::size_t Claim(Set& set, std::uint64_t key) noexcept;

  std::span<Set> sets_;  // a mapping of its own
};

}  // namespace awari
