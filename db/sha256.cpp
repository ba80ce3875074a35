#include "db/sha256.h"

#include <openssl/evp.h>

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

void Digester::AddBytes(std::span<const std::byte> bytes) {
  RequireDigestStep(EVP_DigestUpdate(context_.get(), bytes.data(), bytes.size()) == 1);
}

Digest Digester::Finish() {
  Digest digest;
  RequireDigestStep(EVP_DigestFinal_ex(context_.get(), digest.data(), nullptr) == 1);
  return digest;
}

Digest Sha256(std::span<const std::int8_t> values) {
  Digester digester;
  digester.Add(values);
  return digester.Finish();
}

}  // namespace awari
