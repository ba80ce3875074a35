// The stones on the board, always as the player to move sees them:
//
//     11 10  9  8  7  6     the opponent's row
//      0  1  2  3  4  5     the mover's row
//
// Stones are sown towards higher numbers, and from 11 round to 0.
#pragma once

#include <array>
#include <compare>
#include <cstdint>

namespace awari {

inline constexpr int kRowPits = 6;
inline constexpr int kBoardPits = 2 * kRowPits;
inline constexpr int kMaxStones = 48;

// One player's six pits, a byte each in one word, so that sowing a row is one addition.
class Half {
 public:
  constexpr Half() = default;
  constexpr explicit Half(std::uint64_t bytes) : bytes_(bytes) {}
  static constexpr Half InPit(int pit, int stones) {
    return Half(static_cast<std::uint64_t>(stones) << (8 * pit));
  }

  constexpr int operator[](int pit) const { return static_cast<std::uint8_t>(bytes_ >> (8 * pit)); }
  constexpr bool Empty() const { return bytes_ == 0; }
  // The product gathers the sum of all bytes in the top one.
  constexpr int Stones() const { return static_cast<int>(bytes_ * 0x0101010101010101 >> 56); }
  constexpr std::uint64_t Bytes() const { return bytes_; }
  constexpr Half Without(int pit) const { return Half(bytes_ & ~InPit(pit, 0xff).bytes_); }

  constexpr Half operator+(Half other) const { return Half(bytes_ + other.bytes_); }
  // Requires that no pit of `other` holds more than the same pit here.
  constexpr Half operator-(Half other) const { return Half(bytes_ - other.bytes_); }
  constexpr bool operator==(const Half&) const = default;

 private:
  std::uint64_t bytes_ = 0;
};

using Pits = std::array<std::uint8_t, kBoardPits>;

// Holds at most kMaxStones stones; whoever makes one from outside input checks that.
struct Board {
  Half mover;
  Half opponent;

  static constexpr Board FromPits(const Pits& pits) {
    Board board;
    for (int pit = 0; pit < kRowPits; ++pit) {
      board.mover = board.mover + Half::InPit(pit, pits[pit]);
      board.opponent = board.opponent + Half::InPit(pit, pits[kRowPits + pit]);
    }
    return board;
  }
  constexpr Pits ToPits() const {
    Pits pits{};
    for (int pit = 0; pit < kBoardPits; ++pit) pits[pit] = static_cast<std::uint8_t>((*this)[pit]);
    return pits;
  }

  constexpr int operator[](int pit) const {
    return pit < kRowPits ? mover[pit] : opponent[pit - kRowPits];
  }
  constexpr int Stones() const { return (mover + opponent).Stones(); }
  // The same stones with the other player to move.
  constexpr Board Turned() const { return {opponent, mover}; }
  constexpr bool operator==(const Board&) const = default;
};

}  // namespace awari
