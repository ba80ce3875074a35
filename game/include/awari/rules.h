#pragma once

#include <array>
#include <cstdint>

namespace awari {

// The numbers are stored in table files and must not change.
enum class Rules : std::uint8_t {
  kAwari = 0,  // Romein and Bal, Lincke
  kZodi = 1,   // the Zodi web game
  kOware = 2,  // Oware Abapa, as tournaments play it
};

inline constexpr std::array kAllRules = {Rules::kAwari, Rules::kZodi, Rules::kOware};

}  // namespace awari
