// Brings the boards that a packed table stores into memory, some bands at a time: their values from
// the plain table, and their exits from the solver's stage for captures.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "db/reader.h"
#include "solver/schedule/capture_feed.h"

namespace awari {

static_assert(StoredBoards::kBandColumns == kLanes, "a band is one of the solver's strips");

class BandFeed {
 public:
  // Of the arena: with less it cannot work, and it has no use for more.
  static std::uint64_t LeastBytes(int stones);
  static std::uint64_t MostBytes(int stones);

  // The geometry of `table` is lexicographic. All three outlive it.
  BandFeed(TableState& table, const TableReader& plain, const CaptureSources& smaller);

  // Those of the packed file.
  const SplitGrid& Parts() const { return parts_; }

  // Calls `work` with runs of a plane's parts, in order. The calls below are for the boards of the
  // run in hand, from any thread.
  void ForBatches(Plane plane, const std::function<void(Range parts)>& work);

  const StoredBoards& Stored() const { return stored_; }
  Half MoverOf(std::size_t row) const { return movers_->At(movers_->Places()[row]); }
  Half OpponentOf(std::size_t column) const { return opponents_->At(column); }
  Board BoardOf(std::uint64_t entry) const;
  Cell ExitOf(std::uint64_t entry) const;
  const std::int8_t* ValuesFrom(std::uint64_t entry) const {
    return values_ + (entry - first_entry_);
  }
  // The best capture or end of the game in each column, or kNoMove.
  const Cell* ExitsOf(std::size_t band, std::size_t row) const {
    return exits_.Line(band - bands_.first, movers_->Places()[row]);
  }

 private:
  struct ThreadMemory {
    BlockDecoder decoder;
    Buffer rows;
  };

  Range BandsOf(Range parts) const;
  void Load(Split split, Range bands);
  void ReadRows(Split split, Range rows, int thread);

  TableState& table_;
  const TableReader& plain_;
  CaptureFeed captures_;
  SplitGrid parts_;
  std::vector<ThreadMemory> threads_;

  StoredBoards stored_{0, 0};
  const HalfOrder* movers_ = nullptr;
  const HalfOrder* opponents_ = nullptr;
  Range bands_;
  std::vector<std::uint32_t> ranks_;  // of the batch's columns, among all halves
  std::uint64_t first_entry_ = 0;
  std::int8_t* values_ = nullptr;
  Panels exits_;
};

}  // namespace awari
