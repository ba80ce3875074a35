#pragma once

#include <functional>
#include <span>

#include "solver/schedule/capture_feed.h"

namespace awari {

// A split of a finished table, as its file has it: a signed byte for each board, with both halves
// in lexicographic order. The boards whose opponent is full are evaluated here, once, since no move
// leads to them.
class SolvedSplit {
 public:
  // What it takes from the arena.
  static std::uint64_t Bytes(const TableShape& shape, Split split);

  // Every rank calls it.
  SolvedSplit(TableState& table, Split split, CaptureFeed& captures);

  TableState& Table() const { return table_; }
  Split GetSplit() const { return split_; }

  // Gives each rank what it needs of the others to read the boards wanted(rank). Every rank calls
  // it.
  void Gather(const std::function<Range(std::size_t)>& wanted);
  // The values from board number `first` on, which have been gathered. Thread-safe.
  void Read(std::uint64_t first, std::span<std::int8_t> values, int thread) const;

 private:
  // The rows that those boards are in, numbered as in the file.
  Range FileRowsOf(Range boards) const;
  // The line of a row in one of this rank's strips, by its local number.
  const Cell* LineAt(std::size_t local, std::size_t place) const {
    return local < stored_strips_ ? stored_.Line(local, place)
                                  : full_.Line(local - stored_strips_, place);
  }
  std::size_t StripsOf(std::size_t rank) const;
  // Puts a row's worths in the order of the opponent's places.
  void Assemble(std::size_t file_row, Cell* row) const;

  TableState& table_;
  Split split_;
  Arena::Scope scope_;
  std::size_t stored_strips_;
  Panels stored_, full_;
  RankBuffers out_, in_;
  std::size_t first_gathered_ = 0;
};

}  // namespace awari
