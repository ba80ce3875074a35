#include "db/encoder.h"

#define ZSTD_STATIC_LINKING_ONLY  // for the name of ZSTD_c_literalCompressionMode
#include <zstd.h>

#include <algorithm>
#include <array>
#include <new>
#include <string>
#include <utility>

#include "awari/error.h"
#include "db/sha256.h"

namespace awari {
namespace {

std::size_t RequireZstd(std::size_t result) {
  if (ZSTD_isError(result) == 0) return result;
  throw Error(ErrorCode::kSystem, std::string("zstd cannot compress a block: ") +
                                      ZSTD_getErrorName(result) + ". Use zstd 1.4.8 or later.");
}

}  // namespace

void EncodedPart::Begin(std::uint64_t of_number) {
  number = of_number;
  summary = {};
  lengths.clear();
}

std::byte* EncodedPart::RoomForBlock(std::size_t most_bytes) {
  room.resize(std::max<std::size_t>(room.size(), summary.bytes + most_bytes));
  return &room[summary.bytes];
}

std::span<const std::byte> EncodedPart::AddBlock(const LayoutOfFormat2& layout, std::size_t bytes) {
  const std::span block = std::span(room).subspan(summary.bytes, bytes);
  layout.Seal(number * layout.PageBlocks() + lengths.size(), block);
  lengths.push_back(static_cast<std::uint16_t>(bytes));
  summary.bytes += bytes;
  return block;
}

PartEncoder::PartEncoder(const LayoutOfFormat2& layout, std::span<const std::byte> dictionary)
    : layout_(layout), context_(ZSTD_createCCtx(), ZSTD_freeCCtx) {
  if (!context_) throw std::bad_alloc();
  // Values seldom repeat in long strings, so nearly all the gain is Huffman coding. These settings
  // keep that, skip the search for matches, and leave out of a frame what its reader knows.
  constexpr int kAlwaysHuffman = 1;
  for (const auto& [parameter, value] : {std::pair{ZSTD_c_compressionLevel, 1},
                                         {ZSTD_c_minMatch, 7},
                                         {ZSTD_c_hashLog, 8},
                                         {ZSTD_c_targetLength, 4096},
                                         {ZSTD_c_literalCompressionMode, kAlwaysHuffman},
                                         {ZSTD_c_contentSizeFlag, 0},
                                         {ZSTD_c_dictIDFlag, 0}}) {
    RequireZstd(ZSTD_CCtx_setParameter(context_.get(), parameter, value));
  }
  RequireZstd(ZSTD_CCtx_loadDictionary(context_.get(), dictionary.data(), dictionary.size()));
}

void PartEncoder::Encode(std::uint64_t number, std::span<const std::int8_t> values,
                         EncodedPart& part) {
  // zstd takes the dictionary's Huffman code as it is for up to 1024 bytes, and for no more.
  constexpr std::size_t kBlockValues = std::size_t{1} << BlockBitsOf(kFormatVersion);
  constexpr std::size_t kMostFrameBytes = ZSTD_COMPRESSBOUND(kBlockValues);
  part.Begin(number);
  part.summary.hash = Sha256(values);
  AddToHistogram(values, part.summary.histogram);
  part.room.reserve(values.size() * 5 / 8);  // nearly always enough

  std::array<std::int8_t, kBlockValues> differences;
  while (!values.empty()) {
    const std::size_t count = std::min(kBlockValues, values.size());
    differences[0] = values[0];  // std::adjacent_difference is not vectorised
    for (std::size_t at = 1; at < count; ++at)
      differences[at] = static_cast<std::int8_t>(values[at] - values[at - 1]);
    values = values.subspan(count);

    part.AddBlock(layout_,
                  RequireZstd(ZSTD_compress2(context_.get(), part.RoomForBlock(kMostFrameBytes),
                                             kMostFrameBytes, differences.data(), count)));
  }
}

}  // namespace awari
