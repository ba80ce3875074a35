#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "solver/geometry/half_order.h"
#include "solver/geometry/landings.h"
#include "solver/geometry/tile_plan.h"
#include "solver/runtime/workers.h"

namespace awari {

// The orders and plans of one rule set. They do not depend on the table, so each table only adds
// to those of the smaller ones.
class Geometry {
 public:
  Geometry(Rules rules, std::size_t tile_lines, HalfOrder::Kind kind = HalfOrder::Kind::kByChains)
      : rules_(rules), tile_lines_(tile_lines), kind_(kind) {}

  // Makes all that a table of that many stones needs.
  void Extend(int stones, const Workers& workers);

  Rules GetRules() const { return rules_; }
  const HalfOrder& Order(int stones) const { return orders_[stones]; }
  const std::vector<TilePlan>& Tiles(int mover_stones) const { return tiles_[mover_stones]; }
  // `crossing` is an index of CrossingsOf.
  const Landings& LandingsOf(int opponent_stones, std::size_t crossing) const {
    return *landings_[opponent_stones][crossing];
  }

  std::uint64_t Bytes() const;
  // At least Bytes() after Extend(stones), without making anything.
  static std::uint64_t MostBytes(int stones);

 private:
  Rules rules_;
  std::size_t tile_lines_;
  HalfOrder::Kind kind_;
  std::vector<HalfOrder> orders_;
  std::array<std::vector<TilePlan>, kMaxStones + 1> tiles_;
  std::array<std::vector<std::optional<Landings>>, kMaxStones + 1> landings_;
};

}  // namespace awari
