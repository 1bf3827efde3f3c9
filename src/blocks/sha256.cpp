#include "sha256.hpp"

#include <openssl/evp.h>

#include "pqledger/error.hpp"

namespace pqledger::blocks {
namespace {

void require_digest(bool done) {
  if (!done) {
    throw Error("OpenSSL cannot compute SHA-256; check its configuration");
  }
}

}  // namespace

void Sha256::Free::operator()(evp_md_ctx_st* context) const { EVP_MD_CTX_free(context); }

Sha256::Sha256() : context_(EVP_MD_CTX_new()) {
  require_digest(context_ && EVP_DigestInit_ex2(context_.get(), EVP_sha256(), nullptr) == 1);
}

Sha256& Sha256::add(ByteView bytes) {
  require_digest(EVP_DigestUpdate(context_.get(), bytes.data(), bytes.size()) == 1);
  return *this;
}

Digest Sha256::finish() {
  Digest digest{};
  require_digest(EVP_DigestFinal_ex(context_.get(), digest.data(), nullptr) == 1 &&
                 EVP_DigestInit_ex2(context_.get(), nullptr, nullptr) == 1);
  return digest;
}

}  // namespace pqledger::blocks
