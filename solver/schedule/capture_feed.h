// Brings the rows that captures lead to within reach, from the smaller tables. A row serves one
// crossing of one half, but for laps, so only about a third of those tables is ever decoded.
#pragma once

#include <functional>
#include <vector>

#include "solver/schedule/tiles.h"
#include "solver/storage/capture_sources.h"

namespace awari {

class CaptureFeed : public RowSource {
 public:
  // What it needs of the arena for a single strip. It takes whatever more there is.
  static std::uint64_t LeastBytes(Split split);

  CaptureFeed(TableState& table, const CaptureSources& sources)
      : table_(table), sources_(sources), threads_(table.GetWorkers().Threads()) {}

  // Sets the panels of this rank's strips to the exits of their boards, or kNoMove. `finish` is as
  // in TileJob.
  void FindExits(Split split, Range strips, Panels exits,
                 const std::function<void(std::size_t, Range, Cell*)>& finish = {});

  void Point(std::size_t strip, StripRows& rows) const override;

 private:
  struct ThreadMemory {
    BlockDecoder decoder;
    Buffer values;
  };

  static std::uint64_t RowBytes(Split split, Crossing crossing);
  LaneSet CapturingLanes(std::size_t strip, std::size_t crossing) const;
  // Places as many strips from `local.first` on as that many bytes hold. Returns the bytes used.
  std::uint64_t PlaceBatch(Range local, std::uint64_t most_bytes);
  void ReadBatch(std::uint64_t bytes);
  void ReadRows(std::size_t crossing, Range in_file_order, int thread);

  TableState& table_;
  const CaptureSources& sources_;
  std::vector<ThreadMemory> threads_;

  Split split_{};
  std::span<const Crossing> crossings_;
  Range batch_;                         // local strips
  std::vector<std::uint64_t> offsets_;  // by strip of the batch and crossing
  Cell* rows_ = nullptr;
};

}  // namespace awari
