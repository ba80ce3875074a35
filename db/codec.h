// How the bytes of a block stand for its entries.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "db/header.h"

struct ZSTD_DCtx_s;

namespace awari {

// Of one plane. Thread-safe.
class Codec {
 public:
  static std::unique_ptr<const Codec> Of(const TableHeader& header, Plane plane);
  virtual ~Codec() = default;

  // False unless the block holds exactly that many entries.
  virtual bool Decode(std::span<const std::byte> block, std::span<std::int8_t> entries,
                      ZSTD_DCtx_s& context) const = 0;
};

}  // namespace awari
