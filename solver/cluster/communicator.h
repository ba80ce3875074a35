// The processes that share a build. They run the same code in step, and meet in the calls below,
// which every rank makes in the same order from its main thread.
#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "solver/storage/buffer.h"

namespace awari {

// One stretch of bytes for, or from, each rank.
class RankBuffers {
 public:
  // Makes room for parcels of these sizes, with unspecified contents.
  void Resize(const std::vector<std::uint64_t>& bytes) {
    begin_.assign(bytes.size() + 1, 0);
    std::inclusive_scan(bytes.begin(), bytes.end(), begin_.begin() + 1);
    buffer_.Fit(begin_.back());
  }

  template <class Item>
  void Assign(const std::vector<std::vector<Item>>& items) {
    std::vector<std::uint64_t> bytes(items.size());
    for (std::size_t rank = 0; rank < items.size(); ++rank) {
      bytes[rank] = items[rank].size() * sizeof(Item);
    }
    Resize(bytes);
    for (std::size_t rank = 0; rank < items.size(); ++rank) {
      std::copy(items[rank].begin(), items[rank].end(), Of<Item>(rank).begin());
    }
  }

  template <class Item = Cell>
  std::span<Item> Of(std::size_t rank) const {
    return {reinterpret_cast<Item*>(buffer_.Data() + begin_[rank]),
            (begin_[rank + 1] - begin_[rank]) / sizeof(Item)};
  }

 private:
  Buffer buffer_;
  std::vector<std::uint64_t> begin_;
};

// By itself, a team of one.
class Communicator {
 public:
  virtual ~Communicator() = default;

  virtual int Rank() const { return 0; }
  virtual int Size() const { return 1; }
  // Those that share this one's memory, and its affinity mask; itself among them.
  virtual int RanksOnThisMachine() const { return 1; }
  virtual int RanksOnTheseProcessors() const { return 1; }
  // Gives each rank its parcel, and returns those from each rank: `room`, or `out` itself.
  virtual const RankBuffers& Exchange(const RankBuffers& out, RankBuffers& /*room*/) { return out; }
  virtual std::uint64_t Sum(std::uint64_t mine) { return mine; }
  virtual std::uint64_t Least(std::uint64_t mine) { return mine; }
  // By this rank, so far.
  virtual std::uint64_t BytesSent() const { return 0; }

  bool Leads() const { return Rank() == 0; }
  void WaitForAll() { Sum(0); }
  bool Any(bool mine) { return Sum(mine ? 1 : 0) > 0; }
};

}  // namespace awari
