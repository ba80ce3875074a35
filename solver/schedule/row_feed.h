// Brings the rows that quiet moves lead to within reach, a batch of strips at a time: from memory,
// from scratch or from other ranks. While one batch is worked on, the next is being read or sent.
//
// Every rank knows the moves of every strip, so nothing is asked for: a message is bare rows, in
// the order of the receiver's strips, their crossings and their lanes.
#pragma once

#include <array>
#include <functional>
#include <vector>

#include "solver/schedule/tiles.h"

namespace awari {

class RowFeed : public RowSource {
 public:
  struct Job {
    Split split;
    Range strips;
    bool with_own_row = false;              // the moves that cross are always included
    std::uint64_t other_bytes_a_strip = 0;  // that the caller needs for each strip of a batch
  };

  // How many strips of a batch each rank has, and what the feed takes from the arena.
  static std::size_t BatchStrips(const TableShape& shape, const Job& job);
  static std::uint64_t Bytes(const TableShape& shape, const Job& job);

  RowFeed(TableState& table, const Job& job);

  // Calls visit(strips) for each batch in order. Every rank calls it.
  void ForBatches(const std::function<void(Range)>& visit);
  void Point(std::size_t strip, StripRows& rows) const override;

 private:
  // Some strips of some lanes' rows.
  struct Copy {
    const Matrix* from;
    const std::uint32_t* places;
    LaneSet lanes;
    Range strips;
    std::size_t rank, offset;  // in the message for that rank
  };

  struct Batch {
    Range strips;
    std::vector<std::uint64_t> offsets;  // in each rank's message, by local strip and crossing
    std::vector<std::uint64_t> bytes;    // of the message for each rank
    std::vector<Copy> copies;
    Cell* memory = nullptr;
    Messages in;
    Communicator::Wait wait;
  };

  static std::uint64_t MessageBytesAStrip(const TableShape& shape, const Job& job);
  void List(std::size_t number, Batch& batch);
  void ListCopies(Copy whole, std::vector<Copy>& copies) const;
  void Fetch(Batch& batch, const Batch& next);

  TableState& table_;
  Job job_;
  std::span<const Crossing> crossings_;
  std::size_t batch_strips_;
  std::uint64_t message_bytes_;
  std::array<Cell*, 2> memory_{};
  std::array<Batch, 3> batches_;  // in hand, on its way, and listed
  const Batch* in_hand_ = nullptr;
};

}  // namespace awari
