#pragma once

#include <cstdint>
#include <memory>

#include "chain/block.hpp"
#include "providers/key_pair.hpp"

namespace pqledger::chain {

using providers::generate_keys;
using providers::KeyPair;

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
