// The halves of one stone count in wavefront order, cut into strips, with their moves.
//
// The order is by the weight 5A + 4B + 3C + 2D + E, then lexicographic. Two facts make it work:
//  - A move that stays in its own row lowers the weight, so it leads to an earlier half, and halves
//    of one weight never depend on each other.
//  - Adding the same stones to two halves keeps their order, so a move that crosses over reads a
//    row from left to right.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "game/sowing.h"
#include "indexer/index.h"
#include "solver/cells.h"
#include "solver/runtime/workers.h"

namespace awari {

// Numbers the crossings from 0, in the order in which a strip sorts its moves.
constexpr int CrossingKey(Crossing crossing) {
  return 2 * crossing.stones + (crossing.lands ? 1 : 0);
}
inline constexpr int kCrossingKeys = CrossingKey({kMaxStones, true}) + 1;

// A move of one half in a strip.
struct RowMove {
  std::uint32_t to;  // the place of the half that it leaves behind
  std::uint8_t lane;
  std::uint8_t crossing_stones;
  bool lands;

  Crossing ToCrossing() const { return {crossing_stones, lands}; }
};

// Up to kLanes consecutive halves.
struct Strip {
  std::uint32_t first = 0;
  std::uint32_t rows = 0;

  // Sorted by crossing, so the moves that stay in their row come first. Of those, the ones that
  // lead out of the strip come before the ones that lead to another of its halves.
  std::vector<RowMove> moves;
  std::uint32_t outer_end = 0;
  std::uint32_t inner_end = 0;
  int longest_inner_chain = 0;
  std::vector<std::uint32_t> needs;  // the earlier strips that its outer moves lead to

  std::span<const RowMove> OwnRowMoves() const { return std::span(moves).first(inner_end); }
  std::span<const RowMove> OuterMoves() const { return std::span(moves).first(outer_end); }
  std::span<const RowMove> InnerMoves() const { return OwnRowMoves().subspan(outer_end); }
  std::span<const RowMove> CrossingMoves() const { return std::span(moves).subspan(inner_end); }
  // Requires crossing.stones > 0.
  std::span<const RowMove> MovesWith(Crossing crossing) const;
};

class HalfOrder {
 public:
  // `smaller` holds the orders of 0 to smaller.size() - 1 stones; this is the next.
  HalfOrder(std::span<const HalfOrder> smaller, const Workers& workers);

  std::size_t Size() const { return halves_.size(); }
  Half At(std::size_t place) const { return halves_[place]; }
  std::uint32_t PlaceOfRank(std::size_t rank) const { return places_[rank]; }
  std::uint32_t PlaceOf(Half half) const { return places_[HalfRank(half)]; }
  const std::vector<Strip>& Strips() const { return strips_; }

 private:
  void SortByWeight(int stones);
  Strip MakeStrip(std::size_t index, std::span<const HalfOrder> smaller) const;

  std::vector<Half> halves_;
  std::vector<std::uint32_t> places_;  // by lexicographic rank
  std::vector<Strip> strips_;
};

}  // namespace awari
