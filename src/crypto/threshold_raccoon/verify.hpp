#pragma once

#include <array>
#include <cstdint>

#include "crypto/threshold_raccoon.hpp"
#include "threshold_raccoon/encoding.hpp"
#include "threshold_raccoon/ring.hpp"

namespace pqledger::crypto::raccoon {

struct PreparedKey::Expanded {
  Matrix a;
  std::array<std::int32_t, kRows * kDegree> t;
  Digest fingerprint;
  Backend backend;
};

/// What is signed in a message's place. It binds the key.
[[nodiscard]] Digest message_digest(const PreparedKey::Expanded& key, ByteView message);

/// A z - 2^nu_t c t, rounded. With the hint added, this is the signers' rounded nonce.
[[nodiscard]] Image estimate_nonce(const PreparedKey::Expanded& key, const Signature& signature);

/// Whether the length of (z, 2^nu_w h) is within the bound.
[[nodiscard]] bool is_short(const Signature& signature);

}  // namespace pqledger::crypto::raccoon
