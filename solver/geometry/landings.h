// What one Crossing does to every half that the opponent may have, worked out once by the rules of
// game/.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/geometry/half_order.h"

namespace awari {

class Landings {
 public:
  // Every lane that has a half is in one of these.
  struct Lanes {
    LaneSet quiet = 0;
    LaneSet capturing = 0;
    LaneSet starving = 0;
  };

  // `orders` is by stones.
  Landings(Rules rules, int opponent_stones, Crossing crossing, std::span<const HalfOrder> orders);

  const Lanes& OfStrip(std::size_t strip) const { return lanes_[strip]; }
  // For a strip's quiet lanes, the places of the opponent's halves afterwards.
  const std::uint32_t* PlacesAfter(std::size_t strip) const { return &places_[strip * kLanes]; }

  std::uint64_t Bytes() const {
    return lanes_.size() * sizeof(Lanes) + places_.size() * sizeof(std::uint32_t);
  }

 private:
  std::vector<Lanes> lanes_;
  std::vector<std::uint32_t> places_;  // by column
};

}  // namespace awari
