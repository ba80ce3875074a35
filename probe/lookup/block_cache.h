#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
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

  std::size_t Capacity() const { return sets_ * kWays; }

  // A key is never 0.
  Handle Find(std::uint64_t key, unsigned credit) noexcept {
    const std::size_t set = SetOf(key);
    for (std::size_t way = 0; way < kWays; ++way) {
      std::atomic<std::uint64_t>& word = Word(set, way);
      for (std::uint64_t seen = word.load(std::memory_order_relaxed);
           seen >> kKeyShift == key && (seen & kUsers) != kUsers;) {
        if (word.compare_exchange_weak(seen, WordOf(key, credit) + (seen & kUsers) + 1,
                                       std::memory_order_acquire, std::memory_order_relaxed)) {
          return {word, Place(set, way)};
        }
      }
    }
    return {};
  }

  // Does nothing if the key is there already, or if every place of its set is in use.
  void Insert(std::uint64_t key, unsigned credit, std::span<const std::byte> bytes) noexcept;

  void DropIf(const std::function<bool(std::uint64_t key)>& unwanted);

 private:
  static constexpr std::size_t kWays = 8;
  static constexpr int kKeyShift = 64 - kKeyBits;
  static constexpr std::uint64_t kOneCredit = 1 << 11;
  static constexpr std::uint64_t kUsers = kOneCredit - 1;

  struct Unmap {
    std::size_t bytes;
    void operator()(void* memory) const;
  };

  static std::uint64_t WordOf(std::uint64_t key, unsigned credit) {
    return key << kKeyShift | credit * kOneCredit;
  }
  // Fibonacci hashing spreads consecutive keys evenly, so a table that fits the cache stays in it.
  static std::uint64_t HashOf(std::uint64_t key) { return key * 0x9E3779B97F4A7C15; }
  std::size_t SetOf(std::uint64_t key) const { return (HashOf(key) >> 32) * sets_ >> 32; }
  std::atomic<std::uint64_t>& Word(std::size_t set, std::size_t way) const {
    return words_[set * kWays + way];
  }
  // Way by way, so that a cache that is hardly used touches few pages.
  Entry& Place(std::size_t set, std::size_t way) const { return entries_[way * sets_ + set]; }
  // The way of a place that is now the caller's alone, or kWays.
  std::size_t Claim(std::size_t set, std::uint64_t key) noexcept;

  std::size_t sets_;
  std::unique_ptr<void, Unmap> memory_;
  std::atomic<std::uint64_t>* words_;
  Entry* entries_;
};

}  // namespace awari
