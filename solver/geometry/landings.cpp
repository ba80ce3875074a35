#include "solver/geometry/landings.h"

namespace awari {

Landings::Landings(Rules rules, int opponent_stones, Crossing crossing,
                   std::span<const HalfOrder> orders)
    : lanes_(FullStrips(opponent_stones).end), places_(lanes_.size() * kLanes) {
  const HalfOrder& before = orders[opponent_stones];
  const HalfOrder& after = orders[opponent_stones + crossing.stones];
  for (std::size_t place = 0; place < before.Size(); ++place) {
    const std::size_t column = ColumnOfPlace(opponent_stones, place);
    const LaneSet lane = LaneSet{1} << column % kLanes;
    Lanes& lanes = lanes_[column / kLanes];
    const Landing landing = Land(rules, before.At(place), crossing);
    if (Starves(rules, landing)) {
      lanes.starving |= lane;
    } else if (landing.captured > 0) {
      lanes.capturing |= lane;
    } else {
      lanes.quiet |= lane;
      places_[column] = after.PlaceOf(landing.far);
    }
  }
}

}  // namespace awari
