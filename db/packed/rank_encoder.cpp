#include "db/packed/rank_encoder.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <functional>
#include <numeric>
#include <queue>
#include <utility>

namespace awari {
namespace {

constexpr std::size_t kBlockPairs = std::size_t{1} << (BlockBitsOf(kPackedFormatVersion) - 1);
static_assert(kBlockPairs * PrefixCode::kLongest <= UINT16_MAX);

// Huffman's. No code is longer than the logarithm, to the golden ratio, of the sum of the weights
// over the least.
std::vector<std::uint8_t> CodeLengths(const std::vector<double>& weights) {
  using Node = std::pair<double, std::size_t>;
  std::priority_queue<Node, std::vector<Node>, std::greater<>> lightest;
  for (std::size_t leaf = 0; leaf < weights.size(); ++leaf) lightest.emplace(weights[leaf], leaf);
  std::vector<std::size_t> parents(2 * weights.size() - 1);
  for (std::size_t parent = weights.size(); parent < parents.size(); ++parent) {
    double weight = 0;
    for (int child = 0; child < 2; ++child, lightest.pop()) {
      weight += lightest.top().first;
      parents[lightest.top().second] = parent;
    }
    lightest.emplace(weight, parent);
  }
  std::vector<std::uint8_t> depths(parents.size(), weights.size() == 1 ? 1 : 0);
  for (std::size_t node = parents.size() - 1; node-- > 0;) depths[node] = depths[parents[node]] + 1;
  depths.resize(weights.size());
  return depths;
}

}  // namespace

// Blocks differ mostly in how often the guess is right. So each code is for the sample with its
// wrong guesses made rarer or commoner, and the worse ones more so.
RankCodes FitRankCodes(int stones, std::span<const std::uint64_t> pair_counts) {
  constexpr std::array<double, RankCodes::kCodes> kTilts = {0.4,  0.6, 0.74, 0.86,
                                                            0.98, 1.1, 1.25, 1.45};
  constexpr double kLeastShare = 0x1p-26;
  constexpr std::array<int, 4> kSteps = {0, 2, 2, 3};
  const std::size_t ranks = RankCodes::Ranks(stones);
  std::vector<std::uint8_t> lengths;
  for (const double tilt : kTilts) {
    std::vector<double> weights(pair_counts.begin(), pair_counts.end());
    for (std::size_t pair = 0; pair < weights.size(); ++pair) {
      for (const std::size_t rank : {pair / ranks, pair % ranks}) {
        for (int step = 0; step < kSteps[std::min(rank, kSteps.size() - 1)]; ++step)
          weights[pair] *= tilt;
      }
    }
    const double least = std::accumulate(weights.begin(), weights.end(), 1.0) * kLeastShare;
    for (double& weight : weights) weight += least;
    std::ranges::copy(CodeLengths(weights), std::back_inserter(lengths));
  }
  return RankCodes::Of(stones, std::move(lengths)).value();
}

RankEncoder::RankEncoder(const LayoutOfFormat2& layout, int stones, const RankCodes& codes)
    : layout_(layout),
      stones_(stones),
      lengths_(RankCodes::Pairs(stones)),
      words_(RankCodes::kCodes * lengths_.size()) {
  for (std::size_t choice = 0; choice < RankCodes::kCodes; ++choice) {
    codes.Code(choice).ForEach([&](std::size_t pair, std::uint64_t code, std::size_t length) {
      lengths_[pair][choice] = length;
      words_[choice * lengths_.size() + pair] = code << (64 - length) | length;
    });
  }
}

std::span<const std::byte> RankEncoder::AddBlock(std::span<const std::int8_t> ranks,
                                                 EncodedPart& part) const {
  std::array<std::uint16_t, kBlockPairs> room;
  const std::span pairs = std::span(room).first((ranks.size() + 1) / 2);
  pairs.back() = RankCodes::PairOf(stones_, ranks.back(), 0);
  for (std::size_t at = 0; at < ranks.size() / 2; ++at) {
    pairs[at] = RankCodes::PairOf(stones_, ranks[2 * at], ranks[2 * at + 1]);
  }
  Lengths costs{};
  for (const std::size_t pair : pairs) costs += lengths_[pair];
  std::uint64_t choice = 0;
  for (std::size_t other = 1; other < RankCodes::kCodes; ++other) {
    if (costs[other] < costs[choice]) choice = other;
  }

  const std::size_t bytes =
      RankCodes::kChecksumBytes + (RankCodes::kChoiceBits + costs[choice] + 7) / 8;
  std::byte* const block = part.RoomForBlock(bytes + sizeof(std::uint64_t));
  const std::uint64_t* const words = &words_[choice * lengths_.size()];
  std::byte* next = block + RankCodes::kChecksumBytes;
  std::uint64_t pending = choice << (64 - RankCodes::kChoiceBits);
  unsigned pending_bits = RankCodes::kChoiceBits;
  for (const std::size_t pair : pairs) {
    const std::uint64_t word = words[pair];
    pending |= (word & ~std::uint64_t{0xff}) >> pending_bits;
    pending_bits += word & 0xff;
    const std::uint64_t highest_first = __builtin_bswap64(pending);
    std::memcpy(next, &highest_first, sizeof highest_first);
    next += pending_bits / 8;
    pending <<= pending_bits / 8 * 8;
    pending_bits %= 8;
  }
  return part.AddBlock(layout_, bytes);
}

}  // namespace awari
