// What a search may spend: time, nodes and memory. All searches take the same kind.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>

namespace awari {

// When a search must give up. The default is never.
struct Deadline {
  using Clock = std::chrono::steady_clock;

  Clock::time_point at = Clock::time_point::max();
  const std::atomic<bool>* stop = nullptr;  // another thread sets it to end the search now
  Clock::time_point not_before = {};        // neither of those counts until then

  static Deadline After(Clock::duration time, const std::atomic<bool>* stop = nullptr) {
    return {Clock::now() + time, stop};
  }

  bool Passed() const {
    const auto now = Clock::now();
    const bool stopped = stop != nullptr && stop->load(std::memory_order_relaxed);
    return (stopped || now >= at) && now >= not_before;
  }
  bool Timed() const { return at != Clock::time_point::max(); }

  // The deadline of that share, from 0 to 1, of the time that is left.
  Deadline Share(double share) const {
    const auto now = Clock::now();
    if (!Timed() || at <= now) return *this;
    return {now + std::chrono::duration_cast<Clock::duration>((at - now) * share), stop};
  }
};

inline constexpr std::uint64_t kAnyNodes = UINT64_MAX;
inline constexpr std::size_t kUsualSearchBytes = std::size_t{512} << 20;

struct Budget {
  Deadline deadline;
  std::uint64_t nodes = kAnyNodes;
  // A cap on what grows with the search. Memory is taken only as it is needed.
  std::size_t bytes = kUsualSearchBytes;

  static Budget For(Deadline::Clock::duration time, const std::atomic<bool>* stop = nullptr) {
    return {Deadline::After(time, stop)};
  }

  bool Endless() const { return !deadline.Timed() && nodes == kAnyNodes; }
  bool Spent() const { return nodes == 0 || deadline.Passed(); }

  void Spend(std::uint64_t spent) {
    if (nodes != kAnyNodes) nodes -= std::min(nodes, spent);
  }

  // That share of the time and the nodes that are left, with all of the memory.
  Budget Share(double share) const {
    if (nodes == kAnyNodes || share >= 1) return {deadline.Share(share), nodes, bytes};
    return {deadline.Share(share), static_cast<std::uint64_t>(static_cast<double>(nodes) * share),
            bytes};
  }

  Budget AtMost(std::uint64_t most_nodes) const {
    return {deadline, std::min(nodes, most_nodes), bytes};
  }
};

// Holds one thread to a budget, with a look at the clock only now and then.
class BudgetMeter {
 public:
  // In the work of a node. A lookup may have to decode a block.
  static constexpr int kWorkOfLookup = 32;

  // The nodes so far count towards the new budget's.
  void Limit(const Budget& budget) {
    budget_ = budget;
    spent_ = budget.deadline.Passed();
  }

  void CountNode() {
    nodes_.store(Nodes() + 1, std::memory_order_relaxed);
    if (Nodes() > budget_.nodes) spent_ = true;
    CountWork(1);
  }

  void CountWork(int work) {
    constexpr int kWorkBetweenClockReads = 512;
    work_ += work;
    if (work_ < kWorkBetweenClockReads) return;
    work_ = 0;
    if (budget_.deadline.Passed()) spent_ = true;
  }

  bool Spent() const { return spent_; }
  // May be called from any thread.
  std::uint64_t Nodes() const { return nodes_.load(std::memory_order_relaxed); }

 private:
  Budget budget_;
  std::atomic<std::uint64_t> nodes_ = 0;
  int work_ = 0;  // since the clock was read
  bool spent_ = false;
};

}  // namespace awari
