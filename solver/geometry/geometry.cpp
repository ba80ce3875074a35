#include "solver/geometry/geometry.h"

#include <algorithm>
#include <utility>

namespace awari {

std::vector<Crossing> CrossingsOf(int mover_stones) {
  std::vector<Crossing> crossings = {{}};
  for (int stones = 1; stones <= mover_stones; ++stones) {
    for (int pit = 0; pit < kRowPits; ++pit) {
      const Crossing crossing = kDrops[pit][stones].crossing;
      if (std::find(crossings.begin(), crossings.end(), crossing) == crossings.end()) {
        crossings.push_back(crossing);
      }
    }
  }
  return crossings;
}

void Geometry::Extend(int stones, const Workers& workers) {
  orders_.reserve(kMaxStones + 1);  // each new order reads the others while it is being made
  while (std::cmp_less_equal(orders_.size(), stones)) orders_.emplace_back(orders_, workers);

  std::vector<std::pair<int, Crossing>> missing;
  for (int opponent = stones; opponent >= 0; --opponent) {
    for (const Crossing crossing : CrossingsOf(stones - opponent)) {
      if (!plans_[opponent][CrossingKey(crossing)]) {
        missing.emplace_back(opponent, crossing);
      }
    }
  }
  workers.For(missing.size(), [&](std::size_t index, int) {
    const auto [opponent, crossing] = missing[index];
    plans_[opponent][CrossingKey(crossing)] =
        std::make_unique<CrossingPlan>(rules_, opponent, crossing, orders_);
  });
}

std::uint64_t Geometry::Bytes() const {
  std::uint64_t bytes = 0;
  for (const HalfOrder& order : orders_) {
    bytes += order.Size() * (sizeof(Half) + sizeof(std::uint32_t));
    for (const Strip& strip : order.Strips()) {
      bytes += sizeof strip + strip.moves.capacity() * sizeof(RowMove) +
               strip.needs.capacity() * sizeof(std::uint32_t);
    }
  }
  for (const auto& by_crossing : plans_) {
    for (const auto& plan : by_crossing) bytes += plan ? plan->Bytes() : 0;
  }
  return bytes;
}

std::uint64_t Geometry::MostBytes(int stones) {
  constexpr std::uint64_t kBytesAHalf = 64;
  constexpr std::uint64_t kBytesAColumn = 8;
  std::uint64_t bytes = 0;
  for (int half = 0; half <= stones; ++half) {
    bytes +=
        Padded(HalfCount(half)) * (kBytesAHalf + kBytesAColumn * CrossingsOf(stones - half).size());
  }
  return bytes;
}

}  // namespace awari
