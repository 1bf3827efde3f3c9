#include "base/sha256.hpp"

#include <openssl/sha.h>

// For each message, the newer EVP interface allocates, and updates a count that all threads share.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

namespace pqledger {

Digest sha256(ByteView message) {
  SHA256_CTX state;
  SHA256_Init(&state);
  SHA256_Update(&state, message.data(), message.size());
  Digest digest{};
  SHA256_Final(digest.data(), &state);
  return digest;
}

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

}  // namespace pqledger

#pragma GCC diagnostic pop
