#pragma once

#include <memory>
#include <span>
#include <vector>

#include "crypto/scheme.hpp"
#include "ml_dsa/instance.hpp"

namespace pqledger::crypto::ml_dsa {

/// FIPS 204, Algorithm 6. The caller has checked every length.
void keygen(const Instance& instance, ByteView xi, MutableBytes public_key,
            MutableBytes secret_key);

/// FIPS 204, Algorithms 2 and 7. The caller has checked every length. Throws InputError for a
/// malformed key, and then leaves `signature` as it was.
void sign(const Instance& instance, ByteView secret_key, ByteView message, ByteView context,
          ByteView rnd, MutableBytes signature);

/// FIPS 204, Algorithms 3 and 8, for inputs of any length.
[[nodiscard]] bool verify(const Instance& instance, const SignedMessage& item);

/// Each item's verdict from `verify`. The result is the only allocation.
[[nodiscard]] std::vector<bool> verify_batch(const Instance& instance,
                                             std::span<const SignedMessage> items);

/// The steps of Algorithm 8 that depend on the key alone. Null if its length is wrong.
[[nodiscard]] std::unique_ptr<PreparedKey> prepare(const Instance& instance, ByteView public_key);

}  // namespace pqledger::crypto::ml_dsa
