// A table holds one or more planes, each with a signed byte for every board of one stone count.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "awari/rules.h"

namespace awari {

// The numbers are stored in table files and must not change.
enum class Plane : std::uint8_t {
  kValue = 0,  // endless play adds nothing: exact under awari and zodi, an estimate under oware
  kLower = 1,  // oware: endless play gives what is left to the opponent
  kUpper = 2,  // oware: endless play gives what is left to the mover
};

inline constexpr std::array kAllPlanes = {Plane::kValue, Plane::kLower, Plane::kUpper};

constexpr std::string_view PlaneName(Plane plane) {
  return plane == Plane::kValue ? "value" : plane == Plane::kLower ? "lower" : "upper";
}

// A move is worth what it captures, less this plane's number for the next board.
constexpr Plane OpponentsPlane(Plane plane) {
  return plane == Plane::kValue ? plane : plane == Plane::kLower ? Plane::kUpper : Plane::kLower;
}

// The planes that a build gives a table.
inline std::vector<Plane> PlanesOf(Rules rules) {
  if (rules == Rules::kOware) return {kAllPlanes.begin(), kAllPlanes.end()};
  return {Plane::kValue};
}

// Under awari and zodi the value is its own lower and upper bound.
constexpr Plane StoredPlane(Rules rules, Plane plane) {
  return rules == Rules::kOware ? plane : Plane::kValue;
}

// The plane that a user has named. Only awari and zodi have a default, since oware's value plane is
// a guess. Throws Error(kBadInput).
Plane ChoosePlane(Rules rules, const std::optional<std::string>& name);

inline bool AllWithinStones(std::span<const std::int8_t> values, int stones) {
  std::uint8_t most = 0;
  for (const std::int8_t value : values) {
    most = std::max(most, static_cast<std::uint8_t>(value + stones));
  }
  return most <= 2 * stones;
}

struct TableId {
  Rules rules = Rules::kAwari;
  int stones = 0;

  auto operator<=>(const TableId&) const = default;  // NOLINT(modernize-use-nullptr)
};

// A plain file has every value. A packed one has a quarter of the bytes, and is read by a short
// search that needs the smaller tables.
enum class Form : std::uint8_t { kPlain, kPacked };

inline constexpr std::array kAllForms = {Form::kPlain, Form::kPacked};  // the preferred first

struct MemoryTable {
  TableId id;
  // Each in the order of BoardIndex, or empty if the rules have no such plane.
  std::array<std::vector<std::int8_t>, kAllPlanes.size()> planes;

  std::vector<std::int8_t>& operator[](Plane plane) { return planes[static_cast<int>(plane)]; }
  const std::vector<std::int8_t>& operator[](Plane plane) const {
    return planes[static_cast<int>(plane)];
  }
};

}  // namespace awari
