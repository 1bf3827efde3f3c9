#include "sha256.hpp"

// The EVP interface allocates for each message, which costs as much as hashing a short one.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/sha.h>

namespace pqledger::blocks {

Sha256::Sha256() : state_(std::make_unique<SHA256_CTX>()) { SHA256_Init(state_.get()); }

Sha256::~Sha256() = default;

Sha256& Sha256::add(ByteView bytes) {
  SHA256_Update(state_.get(), bytes.data(), bytes.size());
  return *this;
}

Digest Sha256::finish() {
  Digest digest{};
  SHA256_Final(digest.data(), state_.get());
  SHA256_Init(state_.get());
  return digest;
}

}  // namespace pqledger::blocks
