#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "db/header.h"

struct evp_md_ctx_st;

namespace awari {

// The SHA-256 of values given piece by piece.
class Digester {
 public:
  Digester();
  void Add(std::span<const std::int8_t> values);
  Digest Finish();

 private:
  std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> context_;
};

Digest DigestOf(std::span<const std::int8_t> values);

// Counts `values`, each within ±kMaxStones, into the histogram.
void AddToHistogram(std::span<const std::int8_t> values, Histogram& histogram);

}  // namespace awari
