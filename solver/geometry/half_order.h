// The halves of one stone count, in the order of the solver's rows and columns.
//
// The halves with an empty pit come first, and are the only columns that are stored.
//
// A move that stays in its own row leads to a lexicographically smaller half, and only a pit with
// few stones has one, so chains of such moves are short. Stored halves are ordered by the length of
// the longest chain, and then lexicographically. Those with one length never depend on each other.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "game/sowing.h"
#include "indexer/index.h"
#include "solver/cells.h"

namespace awari {

constexpr std::size_t FullCount(int stones) { return FullLayouts(kRowPits, stones); }
constexpr std::size_t StoredCount(int stones) { return CountWithEmptyPit(stones); }

// As columns, the full halves begin a strip of their own.
constexpr Range StoredStrips(int stones) { return {0, PiecesOf(StoredCount(stones), kLanes)}; }
constexpr Range FullStrips(int stones) {
  const std::size_t first = StoredStrips(stones).end;
  return {first, first + PiecesOf(FullCount(stones), kLanes)};
}

// The places of the halves in a strip's lanes.
constexpr Range PlacesOfStrip(int stones, std::size_t strip) {
  const std::size_t full = FullStrips(stones).first;
  return strip < full ? Range{0, StoredCount(stones)}.Piece(strip, kLanes)
                      : Range{StoredCount(stones), HalfCount(stones)}.Piece(strip - full, kLanes);
}
constexpr std::size_t ColumnOfPlace(int stones, std::size_t place) {
  const std::size_t stored = StoredCount(stones);
  return place < stored ? place : place - stored + Padded(stored);
}

class HalfOrder {
 public:
  // Sweeps need the first. Captures can be played in either, and packed tables have the second.
  enum class Kind : std::uint8_t { kByChains, kLexicographic };

  explicit HalfOrder(int stones, Kind kind = Kind::kByChains);

  int Stones() const { return stones_; }
  std::size_t Size() const { return halves_.size(); }
  Half At(std::size_t place) const { return halves_[place]; }
  std::uint32_t PlaceOf(Half half) const { return places_[HalfRank(half)]; }
  // By lexicographic rank, which is the order of a table file.
  std::span<const std::uint32_t> Places() const { return places_; }

  // The moves of a block's halves that stay in their row, to the halves that they leave behind.
  std::span<const LineMove> OwnRowMoves(std::size_t block) const {
    return std::span(moves_).subspan(first_move_[block],
                                     first_move_[block + 1] - first_move_[block]);
  }
  // A round is a run of halves of which none has such a move to another. This is the end of the one
  // that holds `place`. The full halves are the last round.
  std::size_t EndOfRound(std::size_t place) const;

  std::uint64_t Bytes() const;

 private:
  void Sort(Kind kind);
  void ListMovesAndRounds();

  int stones_;
  std::vector<Half> halves_;
  std::vector<std::uint32_t> places_;
  std::vector<LineMove> moves_;
  std::vector<std::uint32_t> first_move_;  // by block
  std::vector<std::uint32_t> round_ends_;
};

}  // namespace awari
