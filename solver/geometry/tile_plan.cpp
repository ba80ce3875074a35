#include "solver/geometry/tile_plan.h"

#include <array>
#include <utility>

namespace awari {
namespace {

struct CrossingList {
  std::array<Crossing, std::size_t{2} * kMaxStones> all{};
  std::array<std::size_t, kMaxStones + 1> count{1};                        // by the mover's stones
  std::array<std::array<std::uint8_t, kMaxStones + 1>, kRowPits> index{};  // as kDrops
};

constexpr CrossingList kCrossingList = [] {
  CrossingList list;
  for (int stones = 1; stones <= kMaxStones; ++stones) {
    std::size_t& count = list.count[stones] = list.count[stones - 1];
    for (int pit = 0; pit < kRowPits; ++pit) {
      const Crossing crossing = kDrops[pit][stones].crossing;
      std::size_t index = 0;
      while (index < count && list.all[index] != crossing) ++index;
      if (index == count) list.all[count++] = crossing;
      list.index[pit][stones] = static_cast<std::uint8_t>(index);
    }
  }
  return list;
}();

static_assert(StoredStrips(kMaxStones).end <= UINT16_MAX);

}  // namespace

std::span<const Crossing> CrossingsOf(int mover_stones) {
  return std::span(kCrossingList.all).first(kCrossingList.count[mover_stones]);
}

std::vector<std::vector<Range>> CutIntoTiles(const HalfOrder& order, std::size_t most_lines) {
  std::vector<std::vector<Range>> tiles(PiecesOf(order.Size(), most_lines));
  for (std::size_t block = 0; block < PiecesOf(order.Size(), kLanes); ++block) {
    const Range lines = Range{0, order.Size()}.Piece(block, kLanes);
    const Half middle = order.At(lines.first + lines.Size() / 2);
    std::vector<Range>& tile = tiles[HalfRank(middle) * tiles.size() / order.Size()];
    if (tile.empty() || tile.back().end != lines.first) tile.push_back(lines);
    tile.back().end = lines.end;
  }
  return tiles;
}

TilePlan::TilePlan(int mover_stones, std::vector<Range> lines, std::span<const HalfOrder> orders)
    : lines_(std::move(lines)) {
  // A counting sort, by the crossing and then by the strip that is left behind.
  const std::span crossings = CrossingsOf(mover_stones);
  std::vector<std::uint32_t> first_key = {0};
  for (const Crossing crossing : crossings) {
    first_key.push_back(first_key.back() + StoredStrips(mover_stones - crossing.stones).Size());
  }
  struct Keyed {
    std::uint32_t key;
    LineMove move;
  };
  std::vector<Keyed> unsorted;
  std::vector<std::uint32_t> next(first_key.back());
  std::vector<std::uint8_t> quarters(first_key.back());
  const auto add_moves = [&](std::uint32_t line) {
    const Half half = orders[mover_stones].At(line);
    for (int pit = 0; pit < kRowPits; ++pit) {
      if (half[pit] == 0) continue;
      const auto [left, crossing] = Sow(half, pit);
      const std::uint32_t place = orders[mover_stones - crossing.stones].PlaceOf(left);
      const std::uint32_t key = first_key[kCrossingList.index[pit][half[pit]]] + place / kLanes;
      unsorted.push_back({key, {static_cast<std::uint32_t>(place % kLanes), line}});
      ++next[key];
      quarters[key] |= 1 << place % kLanes / kQuarter;
    }
  };
  for (const Range run : lines_) {
    for (std::size_t line = run.first; line < run.end; ++line) add_moves(line);
  }

  std::uint32_t moves = 0;
  for (std::size_t crossing = 0; crossing < crossings.size(); ++crossing) {
    for (std::uint32_t key = first_key[crossing]; key < first_key[crossing + 1]; ++key) {
      if (next[key] == 0) continue;
      steps_.push_back({static_cast<std::uint8_t>(crossing), quarters[key],
                        static_cast<std::uint16_t>(key - first_key[crossing]), moves});
      moves += std::exchange(next[key], moves);
    }
  }
  steps_.push_back({.first_move = moves});
  steps_.shrink_to_fit();
  moves_.resize(moves);
  for (const auto& [key, move] : unsorted) moves_[next[key]++] = move;
}

}  // namespace awari
