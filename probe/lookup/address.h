#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "awari/board.h"
#include "indexer/index.h"

namespace awari {

// Blocks are cached in pieces of this many values, whatever the format of their file.
inline constexpr std::size_t kPieceValues = 1024;

// A board's place in the files, as one number that sorts in their order.
//
//     stones: 6 bits | the mover's stones: 6 | piece of the split: 26 | offset in the piece: 10
class Address {
 public:
  static constexpr int kPieceBits = 38;  // of Piece()

  Address() = default;
  Address(int stones, int split, std::uint64_t index)
      : bits_(static_cast<std::uint64_t>(stones << 6 | split) << kIndexBits | index) {}
  explicit Address(const Board& board)
      : Address(board.Stones(), board.mover.Stones(), IndexInSplit(board)) {}

  int Stones() const { return static_cast<int>(bits_ >> (kIndexBits + 6)); }
  int Split() const { return static_cast<int>(bits_ >> kIndexBits & 63); }
  std::uint64_t Index() const { return bits_ % (1ULL << kIndexBits); }  // in the split
  // The same for all boards of a piece, and for no others.
  std::uint64_t Piece() const { return bits_ / kPieceValues; }
  std::size_t Offset() const { return bits_ % kPieceValues; }

 private:
  static constexpr int kIndexBits = 36;
  static_assert(SplitSize(kMaxStones, kMaxStones / 2) < 1ULL << kIndexBits);

  std::uint64_t bits_;
};

// One board of a batch that is not resident.
struct BatchRequest {
  Address address;
  std::size_t place;  // in the batch
};

void SortByPiece(std::vector<BatchRequest>& requests);

}  // namespace awari
