#include "solver/stages/exits.h"

#include <bit>
#include <cstring>
#include <optional>

#include "game/moves.h"

namespace awari {
namespace {

// The value of a board on which no move leaves the opponent anything to play.
std::optional<int> ValueAtTheEnd(Rules rules, const Board& board) {
  const MoveList moves = LegalMoves(rules, board);
  if (moves.empty()) return ValueWithoutMoves(board);
  // Starving moves are legal only if there are no others, and each of them takes everything.
  if (!Starves(rules, {moves[0].next.mover})) return std::nullopt;
  return moves[0].captured - ValueWithoutMoves(moves[0].next);
}

}  // namespace

void MakeCaptureRow(std::span<const std::int8_t> values, int captured, const HalfOrder& left_behind,
                    Cell* row) {
  const std::uint32_t* places = left_behind.Places().data();
#pragma GCC unroll 8
  for (std::size_t rank = 0; rank < values.size(); ++rank) {
    row[places[rank]] = CellOf(captured - values[rank]);
  }
}

// The game ends only where every move starves, and few halves can be starved at all.
void MarkEnds(const Geometry& geometry, Split split, std::size_t strip, Range lines, Cell* tile) {
  const Range places = PlacesOfStrip(split.opponent, strip);
  const std::span crossings = CrossingsOf(split.mover);
  const auto starving = [&](std::size_t crossing) {
    return geometry.LandingsOf(split.opponent, crossing).OfStrip(strip).starving;
  };
  LaneSet lanes = split.mover == 0 ? FirstLanes(places.Size()) : 0;
  for (std::size_t crossing = 0; crossing < crossings.size(); ++crossing)
    lanes |= starving(crossing);
  if (lanes == 0) return;

  // By whether the move lands, and by the stones that cross.
  std::array<std::array<LaneSet, kMaxStones + 1>, 2> starved{};
  for (std::size_t crossing = 0; crossing < crossings.size(); ++crossing) {
    starved[crossings[crossing].lands ? 1 : 0][crossings[crossing].stones] = starving(crossing);
  }
  for (std::size_t line = 0; line < lines.Size(); ++line) {
    const Half mover = geometry.Order(split.mover).At(lines.first + line);
    LaneSet ends = lanes;
    for (int pit = 0; pit < kRowPits; ++pit) {
      const Crossing crossing = kDrops[pit][mover[pit]].crossing;
      ends &= mover[pit] == 0 ? ends : starved[crossing.lands ? 1 : 0][crossing.stones];
    }
    for (; ends != 0; ends &= ends - 1) {
      const std::size_t lane = std::countr_zero(ends);
      const Half opponent = geometry.Order(split.opponent).At(places.first + lane);
      const auto value = ValueAtTheEnd(geometry.GetRules(), {mover, opponent});
      if (value) tile[line * kLanes + lane] = CellOf(*value);
    }
  }
}

std::size_t FloorOffset(const Cell* floors, std::size_t lines, std::size_t line, std::size_t lane) {
  const auto lanes_of = [&](std::size_t index) {
    LaneSet lanes = 0;
    std::memcpy(&lanes, floors + index * sizeof lanes, sizeof lanes);
    return lanes;
  };
  if ((lanes_of(line) >> lane & 1) == 0) return 0;
  std::size_t offset = lines * sizeof(LaneSet) + std::popcount(lanes_of(line) & FirstLanes(lane));
  for (std::size_t before = 0; before < line; ++before) offset += std::popcount(lanes_of(before));
  return offset;
}

}  // namespace awari
