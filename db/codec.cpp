#include "db/codec.h"

#include <zstd.h>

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

}  // namespace

std::unique_ptr<const Codec> Codec::Of(const TableHeader& /*header*/, Plane /*plane*/) {
  return std::make_unique<ValueCodec>();
}

}  // namespace awari
