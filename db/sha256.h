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
  void Add(std::span<const std::int8_t> values) { AddBytes(std::as_bytes(values)); }
  void Add(const Digest& hash) { AddBytes(std::as_bytes(std::span(hash))); }
  Digest Finish();

 private:
  void AddBytes(std::span<const std::byte> bytes);

  std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> context_;
};

Digest Sha256(std::span<const std::int8_t> values);

}  // namespace awari
