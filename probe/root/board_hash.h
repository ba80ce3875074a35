#pragma once

#include <bit>
#include <cstdint>

#include "awari/board.h"

namespace awari {

// The finaliser of SplitMix64: every bit of the result depends on every bit given.
constexpr std::uint64_t Scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

constexpr std::uint64_t HashOf(const Board& board) {
  return Scramble(board.mover.Bytes() * 0x9e3779b97f4a7c15 + std::rotl(board.opponent.Bytes(), 16));
}

}  // namespace awari
