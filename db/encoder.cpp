#include "db/encoder.h"

#define ZSTD_STATIC_LINKING_ONLY  // for the name of ZSTD_c_literalCompressionMode
#include <zstd.h>

#include <algorithm>
#include <new>
#include <string>
#include <utility>

#include "awari/error.h"
#include "db/checksum.h"
#include "db/digest.h"

namespace awari {
namespace {

std::size_t RequireZstd(std::size_t result) {
  if (ZSTD_isError(result) == 0) return result;
  throw Error(ErrorCode::kSystem, std::string("zstd cannot compress a block: ") +
                                      ZSTD_getErrorName(result) + ". Use zstd 1.4.8 or later.");
}

}  // namespace

BlockEncoder::BlockEncoder() : context_(ZSTD_createCCtx(), ZSTD_freeCCtx) {
  if (!context_) throw std::bad_alloc();
  // Values seldom repeat in long strings, so nearly all the gain is Huffman coding. These settings
  // keep that and all but skip the search for matches: 2% more bytes, in 40% of the time.
  constexpr int kAlwaysHuffman = 1;
  for (const auto& [parameter, value] : {std::pair{ZSTD_c_compressionLevel, 1},
                                         {ZSTD_c_minMatch, 7},
                                         {ZSTD_c_hashLog, 8},
                                         {ZSTD_c_targetLength, 4096},
                                         {ZSTD_c_literalCompressionMode, kAlwaysHuffman}}) {
    RequireZstd(ZSTD_CCtx_setParameter(context_.get(), parameter, value));
  }
}

void BlockEncoder::Encode(std::span<const std::int8_t> values, EncodedBlocks& blocks) {
  blocks.frames.clear();
  blocks.entries.clear();
  blocks.histogram = {};
  AddToHistogram(values, blocks.histogram);
  std::array<std::byte, ZSTD_COMPRESSBOUND(kBlockValues)> buffer;
  for (std::size_t at = 0; at < values.size(); at += kBlockValues) {
    const std::span<const std::byte> frame = std::span(buffer).first(
        RequireZstd(ZSTD_compress2(context_.get(), buffer.data(), buffer.size(), &values[at],
                                   std::min(kBlockValues, values.size() - at))));
    blocks.frames.insert(blocks.frames.end(), frame.begin(), frame.end());
    blocks.entries.push_back({ShortChecksum(frame), static_cast<std::uint16_t>(frame.size())});
  }
}

}  // namespace awari
