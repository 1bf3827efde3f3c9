#pragma once

#include <cstdint>
#include <memory>

#include "chain/block.hpp"

namespace pqledger::chain {

struct KeyPair {
  Bytes public_key;
  Bytes secret_key;
};

/// From the system's randomness.
[[nodiscard]] KeyPair generate_keys(const Signer& signer);

/// Signs one account's transfers, on one thread at a time.
class Wallet {
 public:
  Wallet(const Rules& rules, KeyPair keys);

  [[nodiscard]] const KeyPair& keys() const { return keys_; }
  [[nodiscard]] const Bytes& public_key() const { return keys_.public_key; }

  /// The signature of a transfer's body, in the form that the rules ask for.
  [[nodiscard]] Bytes sign(ByteView body) const;

  /// An encoded, signed transaction.
  [[nodiscard]] Bytes pay(ByteView recipient_key, std::uint64_t amount, std::uint64_t nonce) const;

 private:
  Rules rules_;
  KeyPair keys_;
  std::unique_ptr<SigningKey> signing_key_;
};

}  // namespace pqledger::chain
