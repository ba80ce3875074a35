// What the search remembers of boards that it has seen. Threads share it without a lock: an entry
// that two of them tore no longer matches any board. Nothing that is proved passes through here.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "engine/search/zeroed_array.h"
#include "probe/root/board_hash.h"

namespace awari {

class TranspositionTable {
 public:
  struct Memo {
    std::int16_t at_least = 0;  // the score lies between these, in centistones
    std::int16_t at_most = 0;
    std::int16_t depth = 0;
    std::uint8_t pit = 0;  // of the best move
    std::uint8_t age = 0;  // set by Store
  };

  explicit TranspositionTable(std::size_t bytes)
      : memory_(std::bit_floor(std::max<std::size_t>(bytes / sizeof(Bucket), 1))) {}

  // Takes the pages now, for a caller that has the time. The entries stay as they are.
  void TakePages() {
    constexpr std::size_t kBucketsAPage = 4096 / sizeof(Bucket);
    for (; taken_ < buckets_.size(); taken_ += kBucketsAPage) {
      buckets_[taken_].slots[0].data.fetch_add(0);
    }
  }

  // Lets the entries so far give way to new ones. Not while a search runs.
  void Age() { ++age_; }

  void Prefetch(std::uint64_t hash) const { __builtin_prefetch(&buckets_[IndexOf(hash)]); }

  std::optional<Memo> Find(std::uint64_t hash) const {
    for (const Slot& slot : buckets_[IndexOf(hash)].slots) {
      const std::uint64_t data = slot.data.load(std::memory_order_relaxed);
      if ((slot.check.load(std::memory_order_relaxed) ^ data) == hash) {
        return std::bit_cast<Memo>(data);
      }
    }
    return std::nullopt;
  }

  // The first slot of a bucket keeps the deepest result of this search, the second the latest.
  void Store(std::uint64_t hash, Memo memo) {
    auto& [deepest, latest] = buckets_[IndexOf(hash)].slots;
    const std::uint64_t kept_data = deepest.data.load(std::memory_order_relaxed);
    const auto kept = std::bit_cast<Memo>(kept_data);
    const bool same = (deepest.check.load(std::memory_order_relaxed) ^ kept_data) == hash;
    Slot& slot = same || kept.age != age_ || kept.depth <= memo.depth ? deepest : latest;
    memo.age = age_;
    const auto data = std::bit_cast<std::uint64_t>(memo);
    slot.data.store(data, std::memory_order_relaxed);
    slot.check.store(hash ^ data, std::memory_order_relaxed);
  }

 private:
  struct Slot {
    std::atomic<std::uint64_t> check{0};  // the hash, exclusive-or the data
    std::atomic<std::uint64_t> data{0};
  };
  struct alignas(32) Bucket {
    std::array<Slot, 2> slots;
  };

  std::size_t IndexOf(std::uint64_t hash) const { return hash & (buckets_.size() - 1); }

  ZeroedArray<Bucket> memory_;
  std::span<Bucket> buckets_ = memory_.Elements();
  std::size_t taken_ = 0;  // buckets
  std::uint8_t age_ = 0;
};

}  // namespace awari
