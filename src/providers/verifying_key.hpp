#pragma once

#include <iterator>
#include <memory>
#include <utility>

#include "pqledger/signer.hpp"

namespace pqledger::providers {

/// The key that calls `verify(message, context, signature)`, which must own all that it uses.
template <typename Verify>
[[nodiscard]] std::unique_ptr<VerifyingKey> verifying_key(Verify verify) {
  class Key final : public VerifyingKey {
   public:
    explicit Key(Verify function) : verify_(std::move(function)) {}

    [[nodiscard]] bool verify(ByteView message, ByteView context,
                              ByteView signature) const override {
      return verify_(message, context, signature);
    }

   private:
    Verify verify_;
  };
  return std::make_unique<Key>(std::move(verify));
}

/// For a library that cannot prepare a key: each call gives a copy of it to `code->verify`.
template <typename Pointer>
[[nodiscard]] std::unique_ptr<VerifyingKey> encoded_key(const Scheme& scheme, Pointer code,
                                                        ByteView public_key) {
  if (std::ssize(public_key) != scheme.public_key_bytes) {
    return nullptr;
  }
  return verifying_key([code = std::move(code), key = Bytes(public_key.begin(), public_key.end())](
                           auto... input) { return code->verify(key, input...); });
}

}  // namespace pqledger::providers
