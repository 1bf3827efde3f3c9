#pragma once

#include "bls12_381/curve.hpp"

/// RFC 9380, for the suite BLS12381G2_XMD:SHA-256_SSWU_RO_ of its section 8.8.2.
namespace pqledger::crypto::bls12_381 {

/// Section 5.3.1. Throws InputError for more than 8,160 bytes.
void expand_message_xmd(ByteView message, ByteView tag, MutableBytes out, Backend backend);

/// Section 5.2.
[[nodiscard]] std::array<Fp2, 2> hash_to_field(ByteView message, ByteView tag, Backend backend);

/// Section 6.6.3: a point of the twist, seldom in G2.
[[nodiscard]] Point2 map_to_curve(const Fp2& u);

/// Section 3.
[[nodiscard]] Point2 hash_to_g2(ByteView message, ByteView tag, Backend backend);

}  // namespace pqledger::crypto::bls12_381
