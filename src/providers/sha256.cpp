#include "providers/sha256.hpp"

#include <openssl/sha.h>

namespace pqledger::providers {

// For each message, the newer EVP interface allocates, and updates a count that all threads share.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
std::array<std::uint8_t, 32> sha256(ByteView message) {
  SHA256_CTX state;
  SHA256_Init(&state);
  SHA256_Update(&state, message.data(), message.size());
  std::array<std::uint8_t, 32> digest{};
  SHA256_Final(digest.data(), &state);
  return digest;
}
#pragma GCC diagnostic pop

}  // namespace pqledger::providers
