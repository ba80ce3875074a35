// The moves of a tile of movers' halves, in the order in which they read the table.
//
// A move changes a half in one way for a long lexicographic run of halves. So a tile is the blocks
// of about one such run, and its moves then read whole blocks that few other tiles do.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/geometry/half_order.h"

namespace awari {

// Every way in which a half of that many stones can cross. The first is not to cross at all. The
// list for more stones only adds to its end, so a crossing is known by its index.
std::span<const Crossing> CrossingsOf(int mover_stones);

// The lines of each tile of an order, which has about `most_lines` at most.
std::vector<std::vector<Range>> CutIntoTiles(const HalfOrder& order, std::size_t most_lines);

class TilePlan {
 public:
  // The moves that cross in one way and leave behind a half of one strip: from that half's lane to
  // the mover's line.
  struct Step {
    std::uint8_t crossing;
    std::uint8_t quarters;  // a bit for each quarter of the strip that has such a lane
    std::uint16_t strip;
    std::uint32_t first_move;
  };

  TilePlan() = default;
  // `orders` is by stones.
  TilePlan(int mover_stones, std::vector<Range> lines, std::span<const HalfOrder> orders);

  std::span<const Range> Lines() const { return lines_; }
  std::size_t StepCount() const { return steps_.size() - 1; }
  const Step& StepAt(std::size_t index) const { return steps_[index]; }
  std::span<const LineMove> MovesAt(std::size_t index) const {
    return {&moves_[steps_[index].first_move],
            steps_[index + 1].first_move - steps_[index].first_move};
  }

  std::uint64_t Bytes() const {
    return sizeof *this + steps_.size() * sizeof(Step) + moves_.size() * sizeof(LineMove);
  }

 private:
  std::vector<Range> lines_;
  std::vector<Step> steps_;  // and one more, for the end of the moves
  std::vector<LineMove> moves_;
};

}  // namespace awari
