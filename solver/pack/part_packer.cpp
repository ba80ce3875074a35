#include "pack/part_packer.h"

#include <algorithm>
#include <cstring>

namespace awari {

std::optional<Board> PartPacker::Pack(std::uint64_t number, EncodedPart& part) {
  const Stretch stretch = feed_.Parts().At(number);
  part.Begin(number);
  TakeUpBand(feed_.Stored().PlaceOf(stretch.first).band);
  for (std::uint64_t first = stretch.first; first < stretch.End(); first += kBlockEntries) {
    const std::span values(feed_.ValuesFrom(first), std::min(kBlockEntries, stretch.End() - first));
    Stage(first, values.size());
    Rank(values);
    const std::size_t sound =
        Check(coding_.encoder.AddBlock(std::span(ranks_).first(values.size()), part), values);
    if (sound < values.size()) return feed_.BoardOf(first + sound);
  }
  return std::nullopt;
}

void PartPacker::TakeUpBand(std::uint64_t number) {
  band_number_ = number;
  band_ = feed_.Stored().BandAt(number);
  for (std::size_t lane = 0; lane < band_.columns; ++lane) {
    const Predictor::Units sums =
        predictor_.Sum(Predictor::Whose::kOpponent, feed_.OpponentOf(band_.first_column + lane));
    for (std::size_t unit = 0; unit < sums.size(); ++unit) band_sums_[unit][lane] = sums[unit];
  }
}

// Each line is written whole, and the next writes over the lanes that it did not use.
void PartPacker::Stage(std::uint64_t first, std::size_t count) {
  for (std::uint64_t entry = first; entry < first + count;) {
    if (entry == band_.EntryOf(feed_.Stored().Rows())) TakeUpBand(band_number_ + 1);
    const std::uint64_t row = band_.RowOf(entry);
    const auto at = static_cast<std::ptrdiff_t>(band_.EntryOf(row) - first);
    kernels_.guess_line(predictor_.Sum(Predictor::Whose::kMover, feed_.MoverOf(row)), band_sums_,
                        lists_.Block() + at);
    std::memcpy(exits_.Block() + at, feed_.ExitsOf(band_number_, row), kLanes);
    entry = band_.EntryOf(row + 1);
  }
  for (std::int16_t& guess : std::span(lists_.Block(), count)) guess = predictor_.ListOf(guess);
}

void PartPacker::Rank(std::span<const std::int8_t> values) {
  const Cell* const exits = exits_.Block();
  const std::int16_t* const lists = lists_.Block();
  std::array<std::uint8_t, kBlockEntries> keys;
  for (std::size_t at = 0; at < values.size(); ++at) {
    keys[at] = Ranker::KeyOf(values[at], exits[at] == CellOf(values[at]));
  }
  std::array<std::int8_t, kBlockEntries> ranks;  // no store to this can change a member
#pragma GCC unroll 8
  for (std::size_t at = 0; at < values.size(); ++at)
    ranks[at] = coding_.ranker.RankOf(lists[at], keys[at]);
  std::copy_n(ranks.begin(), values.size(), ranks_.begin());
}

std::size_t PartPacker::Check(std::span<const std::byte> block,
                              std::span<const std::int8_t> values) {
  std::array<std::int8_t, kBlockEntries> ranks;
  if (!coding_.model.codes.Decode(block, std::span(ranks).first(values.size()))) return 0;
  const Cell* const exits = exits_.Block();
  const std::int16_t* const lists = lists_.Block();
  std::array<std::int8_t, kBlockEntries> numbers;
#pragma GCC unroll 8
  for (std::size_t at = 0; at < values.size(); ++at)
    numbers[at] = predictor_.List(lists[at])[ranks[at]];

  std::array<bool, kBlockEntries> wrong;
  for (std::size_t at = 0; at < values.size(); ++at) {
    const Cell number = CellOf(numbers[at]);
    const Cell with_exit = std::max(number, exits[at]);
    const Cell read = ranks[at] == 0 ? with_exit : number;
    wrong[at] = static_cast<Cell>((read ^ CellOf(values[at])) | (read ^ with_exit)) != 0;
  }
  const void* const found = std::memchr(wrong.data(), 1, values.size());
  return found == nullptr ? values.size() : static_cast<const bool*>(found) - wrong.data();
}

}  // namespace awari
