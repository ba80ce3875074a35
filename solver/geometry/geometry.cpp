#include "solver/geometry/geometry.h"

#include <functional>

namespace awari {

void Geometry::Extend(int stones, const Workers& workers) {
  const auto known = static_cast<int>(orders_.size());
  std::vector<std::optional<HalfOrder>> orders(std::max(0, stones + 1 - known));
  workers.For(orders.size(), [&](std::size_t index, int) {
    orders[index].emplace(known + static_cast<int>(index), kind_);
  });
  for (std::optional<HalfOrder>& order : orders) orders_.push_back(*std::move(order));

  std::vector<std::function<void()>> tasks;
  for (int opponent = 0; opponent <= stones; ++opponent) {
    const std::span crossings = CrossingsOf(stones - opponent);
    for (std::size_t index = landings_[opponent].size(); index < crossings.size(); ++index) {
      landings_[opponent].emplace_back();
      tasks.emplace_back([=, this] {
        landings_[opponent][index].emplace(rules_, opponent, crossings[index], orders_);
      });
    }
  }
  for (int mover = known; mover <= stones; ++mover) {
    for (const std::vector<Range>& lines : CutIntoTiles(orders_[mover], tile_lines_)) {
      tasks.emplace_back([=, this, tile = tiles_[mover].size()] {
        tiles_[mover][tile] = TilePlan(mover, lines, orders_);
      });
      tiles_[mover].emplace_back();
    }
  }
  workers.For(tasks.size(), [&](std::size_t index, int) { tasks[index](); });
}

std::uint64_t Geometry::Bytes() const {
  std::uint64_t bytes = 0;
  for (const HalfOrder& order : orders_) {
    bytes += order.Bytes();
    for (const TilePlan& tile : tiles_[order.Stones()]) bytes += tile.Bytes();
    for (const auto& landings : landings_[order.Stones()]) bytes += landings->Bytes();
  }
  return bytes;
}

std::uint64_t Geometry::MostBytes(int stones) {
  constexpr std::uint64_t kBytesAHalf = 44;
  constexpr std::uint64_t kBytesAStrip = sizeof(Landings::Lanes) + kLanes * sizeof(std::uint32_t);
  std::uint64_t bytes = 0;
  for (int half = 0; half <= stones; ++half) {
    bytes += Padded(HalfCount(half)) * kBytesAHalf +
             FullStrips(half).end * kBytesAStrip * CrossingsOf(stones - half).size();
  }
  return bytes;
}

}  // namespace awari
