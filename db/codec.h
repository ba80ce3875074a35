// How the zstd frame of a block stands for its values.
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

  // False unless the frame holds exactly that many values.
  virtual bool Decode(std::span<const std::byte> frame, std::span<std::int8_t> values,
                      ZSTD_DCtx_s& context) const = 0;
};

}  // namespace awari
