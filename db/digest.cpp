#include "db/digest.h"

#include <openssl/evp.h>

#include <algorithm>

#include "awari/error.h"

namespace awari {
namespace {

void RequireDigestStep(bool succeeded) {
  if (succeeded) return;
  throw Error(ErrorCode::kSystem, "OpenSSL cannot compute SHA-256. Check its configuration.");
}

}  // namespace

Digester::Digester() : context_(EVP_MD_CTX_new(), EVP_MD_CTX_free) {
  RequireDigestStep(context_ && EVP_DigestInit_ex(context_.get(), EVP_sha256(), nullptr) == 1);
}

void Digester::Add(std::span<const std::int8_t> values) {
  RequireDigestStep(EVP_DigestUpdate(context_.get(), values.data(), values.size()) == 1);
}

Digest Digester::Finish() {
  Digest digest;
  RequireDigestStep(EVP_DigestFinal_ex(context_.get(), digest.data(), nullptr) == 1);
  return digest;
}

Digest DigestOf(std::span<const std::int8_t> values) {
  Digester digester;
  digester.Add(values);
  return digester.Finish();
}

void AddToHistogram(std::span<const std::int8_t> values, Histogram& histogram) {
  // Neighbours are often equal; separate counters keep one increment from waiting for the last.
  // They are indexed by the bare byte, and emptied long before they could overflow.
  constexpr std::size_t kWays = 8;
  constexpr std::size_t kLeastForCounters = 4096;
  constexpr std::size_t kMostForCounters = std::size_t{1} << 30;
  while (values.size() >= kLeastForCounters) {
    std::array<std::array<std::uint32_t, 256 + 16>, kWays> counts{};
    const std::size_t count = std::min(values.size(), kMostForCounters) / kWays * kWays;
    for (std::size_t at = 0; at < count; at += kWays) {
      for (std::size_t way = 0; way < kWays; ++way) {
        ++counts[way][static_cast<std::uint8_t>(values[at + way])];
      }
    }
    for (int value = -kMaxStones; value <= kMaxStones; ++value) {
      for (const auto& way : counts)
        histogram[value + kMaxStones] += way[static_cast<std::uint8_t>(value)];
    }
    values = values.subspan(count);
  }
  for (const std::int8_t value : values) ++histogram[value + kMaxStones];
}

}  // namespace awari
