#include "threshold_raccoon/verify.hpp"

#include <algorithm>
#include <cstdlib>

#include <fmt/core.h>

#include "pqledger/error.hpp"
#include "threshold_raccoon/hashing.hpp"

namespace pqledger::crypto::raccoon {
namespace {

static_assert(kPublicKeyBytes == kShortBytes + kRows * kDegree * kKeyBits / 8);

/// B_2 = e^(1/4) (19 * 2^20 + 2^42) sqrt(9 * 512) + (2^41 + 19 * 2^37) sqrt(5 * 512), rounded down.
constexpr std::uint64_t kNormBound = 626733896241521;

bool expand_key(PreparedKey::Expanded& key, ByteView encoded, Backend backend) {
  Image t;
  if (encoded.size() != kPublicKeyBytes ||
      !unpack(t, encoded.subspan(kShortBytes), kKeyBits, kKeyModulus)) {
    return false;
  }
  std::ranges::transform(t, key.t.begin(), [](auto x) { return static_cast<std::int32_t>(x); });
  key.fingerprint = expand_matrix(key.a, encoded, backend);
  key.backend = backend;
  return true;
}

/// Algorithm 3 of the paper.
bool accepts(const PreparedKey::Expanded& key, ByteView message, ByteView encoded) {
  Signature signature;
  if (!decode(signature, encoded) || !is_short(signature)) {
    return false;
  }
  Image nonce = estimate_nonce(key, signature);
  for (std::size_t i = 0; i < nonce.size(); ++i) {
    const auto shifted = static_cast<std::int64_t>(nonce[i] + kNonceModulus) + signature.hint[i];
    nonce[i] = static_cast<std::uint32_t>(shifted) % std::uint32_t{kNonceModulus};
  }
  return hash_residues(message_digest(key, message), nonce, key.backend) == signature.challenge;
}

}  // namespace

Digest message_digest(const PreparedKey::Expanded& key, ByteView message) {
  return hash({key.fingerprint, message}, key.backend);
}

Image estimate_nonce(const PreparedKey::Expanded& key, const Signature& signature) {
  Preimage z;
  std::ranges::transform(signature.response, z.begin(), [](std::int64_t x) {
    return static_cast<std::uint64_t>(x) + (static_cast<std::uint64_t>(x >> 63) & kQ);
  });
  Image nonce = multiply(key.a, z);
  const auto ct = multiply(expand_challenge(signature.challenge, key.backend), key.t);
  for (std::size_t i = 0; i < nonce.size(); ++i) {
    const std::int64_t scaled = ct[i] * (std::int64_t{1} << kKeyShift);  // below 2^54
    nonce[i] = rounded<kNonceShift>(residue(static_cast<std::int64_t>(nonce[i]) - scaled));
  }
  return nonce;
}

bool is_short(const Signature& signature) {
  std::uint64_t hint_squares = 0;
  for (const std::int64_t h : signature.hint) {
    hint_squares += static_cast<std::uint64_t>(h * h);
  }
  Wide squares = Wide{hint_squares} << (2 * kNonceShift);
  for (const std::int64_t z : signature.response) {
    const auto magnitude = static_cast<std::uint64_t>(std::abs(z));
    squares += Wide{magnitude} * magnitude;
  }
  return squares <= Wide{kNormBound} * kNormBound;
}

PreparedKey::PreparedKey(ByteView public_key, Backend backend) {
  auto key = std::make_shared<Expanded>();
  if (!expand_key(*key, public_key, backend)) {
    throw InputError(
        fmt::format("these {} bytes are not a Threshold Raccoon key, which is {} bytes with "
                    "coefficients below {}",
                    public_key.size(), kPublicKeyBytes, kKeyModulus));
  }
  expanded_ = std::move(key);
}

bool PreparedKey::verify(ByteView message, ByteView signature) const noexcept {
  return accepts(*expanded_, message, signature);
}

bool verify(ByteView public_key, ByteView message, ByteView signature, Backend backend) noexcept {
  PreparedKey::Expanded key;
  return expand_key(key, public_key, backend) && accepts(key, message, signature);
}

}  // namespace pqledger::crypto::raccoon
