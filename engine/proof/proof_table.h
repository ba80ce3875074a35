// What the proof search remembers of boards. Threads share it without a lock: an entry that two of
// them tore no longer matches any board. Any entry may be lost, and none is trusted: see checker.h.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>

#include "engine/search/zeroed_array.h"

namespace awari {

inline constexpr float kNoWay = std::numeric_limits<float>::infinity();

// How far the search is with "does the mover get at least `need`?".
struct Standing {
  enum class Answer : std::uint8_t { kOpen, kYes, kNo };

  // The effort that each answer is expected to take still. While it is open, a 0 rests on a cycle.
  float prove = 0;
  float refute = 0;
  Answer answer = Answer::kOpen;
  // With yes, the least that the mover gets; with no, the most. While it is open, the most that any
  // of the moves in `pits` gets.
  std::int8_t bound = INT8_MIN;
  std::uint8_t pits = 0;   // a bit each. With yes, the move; while open, those that fall short
  std::uint8_t plies = 0;  // once it is answered: to the next capture
  std::uint8_t work = 0;   // the bits in the number of nodes spent

  static constexpr Standing Yes(int at_least) {
    return {0, kNoWay, Answer::kYes, static_cast<std::int8_t>(at_least)};
  }
  static constexpr Standing No(int at_most) {
    return {kNoWay, 0, Answer::kNo, static_cast<std::int8_t>(at_most)};
  }
  static constexpr Standing OfValue(int value, int need) {
    return value >= need ? Yes(value) : No(value);
  }

  constexpr bool Open() const { return answer == Answer::kOpen; }
  constexpr bool RestsOnCycle() const { return Open() && (prove == 0 || refute == 0); }
};

class ProofTable {
 public:
  // Starts small and doubles up to `most_bytes`. While it doubles it takes half as much again.
  explicit ProofTable(std::size_t most_bytes);

  // Grows if it is due, and returns how many entries may be added before the next call. Not while a
  // search runs.
  std::uint64_t MakeRoom();
  // Counts the calls of Store that returned true. Not while a search runs.
  void CountAdded(std::uint64_t entries) { entries_ += entries; }
  // Whether new entries displace old ones. Until then next to none is lost.
  bool Full() const { return slots_.size() == most_slots_ && 4 * entries_ > 3 * slots_.size(); }

  void Prefetch(std::uint64_t key) const { __builtin_prefetch(&slots_[HomeOf(key)]); }

  // An answer that was found for another need serves wherever its bound decides.
  std::optional<Standing> Find(std::uint64_t key, int need) const;
  // Returns whether it took an empty slot.
  bool Store(std::uint64_t key, int need, const Standing& standing);
  void Erase(std::uint64_t key);

 private:
  struct Entry {
    std::uint64_t key;
    std::uint64_t data;  // 0 if the slot is empty
  };

  class Slot {
   public:
    Entry Read() const {
      const std::uint64_t data = data_.load(std::memory_order_relaxed);
      return {check_.load(std::memory_order_relaxed) ^ data, data};
    }
    void Write(Entry entry) {
      data_.store(entry.data, std::memory_order_relaxed);
      check_.store(entry.key ^ entry.data, std::memory_order_relaxed);
    }

   private:
    std::atomic<std::uint64_t> check_ = 0;
    std::atomic<std::uint64_t> data_ = 0;
  };

  // The first slot of a cache line. The key's entries lie between there and the next empty slot.
  std::size_t HomeOf(std::uint64_t key) const { return ((key >> 32) * homes_ >> 32) * 4; }
  std::span<Slot> SlotsOf(std::uint64_t key) const { return slots_.subspan(HomeOf(key), reach_); }
  void Resize(std::size_t slots);

  std::size_t most_slots_;
  ZeroedArray<Slot> memory_;
  std::span<Slot> slots_;
  std::uint64_t homes_ = 0;
  std::size_t reach_ = 0;  // the slots that a key may take
  std::uint64_t entries_ = 0;
};

}  // namespace awari
