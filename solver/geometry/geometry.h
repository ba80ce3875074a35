#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "solver/geometry/crossing_plan.h"
#include "solver/geometry/half_order.h"

namespace awari {

// The orders and plans of one rule set. They do not depend on the table, so each table only adds
// to those of the smaller ones.
class Geometry {
 public:
  explicit Geometry(Rules rules) : rules_(rules) {}

  // Makes all that a table of that many stones needs.
  void Extend(int stones, const Workers& workers);

  Rules GetRules() const { return rules_; }
  const HalfOrder& Order(int stones) const { return orders_[stones]; }
  const CrossingPlan& Plan(int opponent_stones, Crossing crossing) const {
    return *plans_[opponent_stones][CrossingKey(crossing)];
  }

  std::uint64_t Bytes() const;
  // At least Bytes() after Extend(stones), without making anything.
  static std::uint64_t MostBytes(int stones);

 private:
  Rules rules_;
  std::vector<HalfOrder> orders_;
  // By the opponent's stones, then by CrossingKey.
  std::array<std::array<std::unique_ptr<CrossingPlan>, kCrossingKeys>, kMaxStones + 1> plans_;
};

// Every way in which a half of that many stones can cross, not crossing at all among them.
std::vector<Crossing> CrossingsOf(int mover_stones);

}  // namespace awari
