#pragma once

#include <functional>

#include "solver/schedule/table_state.h"

namespace awari {

// Finds the rows that the moves of a strip read, wherever they are kept.
class RowSource {
 public:
  virtual ~RowSource() = default;
  // For one of this rank's strips of the batch in hand. Thread-safe.
  virtual void Point(std::size_t strip, StripRows& rows) const = 0;
};

struct TileJob {
  Split split;
  Range strips;
  Panels best;        // begin with the first of this rank's among those strips
  bool clear = true;  // whether they start as kNoMove, or are only raised
  // Optional. Gets the strip, the lines and the cells of each run of a tile, while it is in the
  // cache.
  std::function<void(std::size_t, Range, Cell*)> finish;
};

// Plays the moves of this rank's strips, a tile to a task. Returns the bytes read and written.
std::uint64_t PlayTiles(TableState& table, const RowSource& source, const TileJob& job);

}  // namespace awari
