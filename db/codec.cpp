#include "db/codec.h"

#include <zstd.h>

#include <cstring>
#include <utility>

namespace awari {
namespace {

// Format 1: the frame holds the values as they are.
class ValueCodec final : public Codec {
 public:
  bool Decode(std::span<const std::byte> frame, std::span<std::int8_t> values,
              ZSTD_DCtx& context) const override {
    return ZSTD_decompressDCtx(&context, values.data(), values.size(), frame.data(),
                               frame.size()) == values.size();
  }
};

// The compiler's own vectors need no library, and every processor has them at this width.
using SixteenBytes = std::uint8_t __attribute__((vector_size(16)));

template <int N>
SixteenBytes ShiftUp(SixteenBytes bytes) {
  return __builtin_shufflevector(SixteenBytes{}, bytes, 16 - N, 17 - N, 18 - N, 19 - N, 20 - N,
                                 21 - N, 22 - N, 23 - N, 24 - N, 25 - N, 26 - N, 27 - N, 28 - N,
                                 29 - N, 30 - N, 31 - N);
}

// Replaces each by the sum of all up to it. A plain loop would take half as long as zstd does.
void AddUp(std::span<std::int8_t> differences) {
  SixteenBytes before{};  // the sum so far, in every lane
  std::size_t at = 0;
  for (; at + sizeof before <= differences.size(); at += sizeof before) {
    SixteenBytes sums;
    std::memcpy(&sums, &differences[at], sizeof sums);
    sums += ShiftUp<1>(sums);
    sums += ShiftUp<2>(sums);
    sums += ShiftUp<4>(sums);
    sums += ShiftUp<8>(sums);
    const SixteenBytes values = before + sums;
    std::memcpy(&differences[at], &values, sizeof values);
    before += SixteenBytes{} + sums[15];
  }
  for (std::uint8_t sum = before[0]; at < differences.size(); ++at) {
    sum += differences[at];
    differences[at] = static_cast<std::int8_t>(sum);
  }
}

// Format 2: the frame holds each value less the one before. Differences are spread alike all over
// a table, as values are not, so one Huffman code serves every block, and none has to build its
// own.
class DifferenceCodec final : public Codec {
 public:
  explicit DifferenceCodec(std::span<const std::byte> dictionary)
      : dictionary_(ZSTD_createDDict(dictionary.data(), dictionary.size()), ZSTD_freeDDict) {}

  bool Decode(std::span<const std::byte> frame, std::span<std::int8_t> values,
              ZSTD_DCtx& context) const override {
    if (!dictionary_ ||
        ZSTD_decompress_usingDDict(&context, values.data(), values.size(), frame.data(),
                                   frame.size(), dictionary_.get()) != values.size()) {
      return false;
    }
    AddUp(values);
    return true;
  }

 private:
  std::unique_ptr<ZSTD_DDict, std::size_t (*)(ZSTD_DDict*)> dictionary_;  // null if malformed
};

// Format 3, in which no rank can be out of range.
class RankCodec final : public Codec {
 public:
  explicit RankCodec(std::shared_ptr<const PlaneModel> model) : model_(std::move(model)) {}

  bool Decode(std::span<const std::byte> block, std::span<std::int8_t> ranks,
              ZSTD_DCtx& /*context*/) const override {
    return model_->codes.Decode(block, ranks);
  }

 private:
  std::shared_ptr<const PlaneModel> model_;
};

}  // namespace

std::unique_ptr<const Codec> Codec::Of(const TableHeader& header, Plane plane) {
  if (header.format == 1) return std::make_unique<ValueCodec>();
  const PlaneSummary& summary = header.planes[static_cast<int>(plane)];
  if (summary.model) return std::make_unique<RankCodec>(summary.model);
  return std::make_unique<DifferenceCodec>(summary.dictionary);
}

}  // namespace awari
