#include "pack/samples.h"

#include <algorithm>
#include <random>

namespace awari {
namespace {

BoardSample SampleAt(const BandFeed& feed, std::uint64_t entry) {
  const std::int8_t value = *feed.ValuesFrom(entry);
  return {feed.BoardOf(entry).ToPits(), value, feed.ExitOf(entry) == CellOf(value)};
}

// std::shuffle would differ between standard libraries.
void ShufflePairs(std::vector<BoardSample>& samples) {
  std::minstd_rand random;
  for (std::size_t pair = 1; pair < samples.size() / 2; ++pair) {
    const std::size_t other = random() % (pair + 1);
    std::swap(samples[2 * pair], samples[2 * other]);
    std::swap(samples[2 * pair + 1], samples[2 * other + 1]);
  }
}

}  // namespace

std::size_t SampleCount(int stones) {
  constexpr std::uint64_t kMostPairs = 2 << 20;
  return 2 *
         std::clamp<std::uint64_t>(StoredBoards::Before(stones, stones + 1) / 8, 64, kMostPairs);
}

std::vector<BoardSample> DrawSamples(BandFeed& feed, const TableState& table, Plane plane,
                                     const std::function<void(double)>& advance) {
  const int stones = table.Shape().stones;
  const std::uint64_t entries = StoredBoards::Before(stones, stones + 1);
  std::vector<BoardSample> samples(SampleCount(stones));
  const auto draw_from = [&](std::uint64_t number) {
    const Stretch part = feed.Parts().At(number);
    const auto pairs_before = [&](std::uint64_t entry) {
      return (StoredBoards::Before(stones, part.split) + entry) * (samples.size() / 2) / entries;
    };
    // One from each of some equal stretches, which are read in order.
    const Range pairs{pairs_before(part.first), pairs_before(part.End())};
    std::minstd_rand random(number + 1);
    for (std::size_t pair = pairs.first; pair < pairs.end; ++pair) {
      const std::uint64_t at =
          ((pair - pairs.first) * part.count + random() % part.count) / pairs.Size();
      const std::uint64_t entry = part.first + at / 2 * 2;
      samples[2 * pair] = SampleAt(feed, entry);
      samples[2 * pair + 1] = SampleAt(feed, std::min(entry + 1, part.End() - 1));
    }
  };
  feed.ForBatches(plane, [&](Range parts) {
    table.GetWorkers().For(parts.Size(),
                           [&](std::size_t index, int) { draw_from(parts.first + index); });
    advance(static_cast<double>(parts.Size()) / static_cast<double>(feed.Parts().CountInPlane()));
  });
  ShufflePairs(samples);
  return samples;
}

}  // namespace awari
