#include "db/packed/rank_codes.h"

#include <array>
#include <utility>

#include "db/layout.h"

namespace awari {
namespace {

// Leaves the reader at the block's first pair.
std::size_t ReadChoice(BitReader& bits) {
  bits.Skip(8 * RankCodes::kChecksumBytes);
  const std::size_t choice = bits.Window() >> (64 - RankCodes::kChoiceBits);
  bits.Skip(RankCodes::kChoiceBits);
  return choice;
}

}  // namespace

std::optional<RankCodes> RankCodes::Of(int stones, std::vector<std::uint8_t> lengths) {
  RankCodes codes;
  for (std::size_t pair = 0; pair < Pairs(stones); ++pair) {
    codes.pairs_.push_back({static_cast<std::int8_t>(pair / Ranks(stones)),
                            static_cast<std::int8_t>(pair % Ranks(stones))});
  }
  codes.codes_.reserve(kCodes);
  for (std::size_t choice = 0; choice < kCodes; ++choice) {
    const std::span of_code = std::span(lengths).subspan(choice * Pairs(stones), Pairs(stones));
    if (!PrefixCode::AreLengths(of_code)) return std::nullopt;
    codes.codes_.emplace_back(of_code);
  }
  codes.lengths_ = std::move(lengths);
  return codes;
}

bool RankCodes::Decode(std::span<const std::byte> block, std::span<std::int8_t> ranks) const {
  std::array<std::uint16_t, kMostBlockValues / 2> pairs;
  BitReader bits(block);
  const PrefixCode& code = codes_[ReadChoice(bits)];
  if (!code.Read(bits, std::span(pairs).first((ranks.size() + 1) / 2))) return false;
  for (std::size_t at = 0; at < ranks.size() / 2; ++at)
    std::memcpy(&ranks[2 * at], &pairs_[pairs[at]], 2);
  if (ranks.size() % 2 != 0) ranks.back() = pairs_[pairs[ranks.size() / 2]][0];
  return bits.BytesBegun() == block.size();
}

std::optional<int> RankCodes::RankAt(std::span<const std::byte> block, std::size_t place) const {
  BitReader bits(block);
  const PrefixCode& code = codes_[ReadChoice(bits)];
  std::uint16_t pair = 0;
  if (!code.Skip(bits, place / 2) || !code.Read(bits, {&pair, 1}) ||
      bits.BytesBegun() > block.size()) {
    return std::nullopt;
  }
  return pairs_[pair][place % 2];
}

}  // namespace awari
