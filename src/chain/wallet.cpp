#include "chain/wallet.hpp"

#include <utility>

namespace pqledger::chain {

Wallet::Wallet(const Rules& rules, KeyPair keys)
    : rules_(rules), keys_(std::move(keys)), signing_key_(rules.signer().load(keys_.secret_key)) {}

Bytes Wallet::sign(ByteView body) const {
  Bytes signature(rules_.most_signature_bytes());
  signature.resize(rules_.key() == KeyMode::recovered
                       ? signing_key_->sign_recoverable(body, {}, signature)
                       : signing_key_->sign(body, {}, {}, signature));
  return signature;
}

Bytes Wallet::pay(ByteView recipient_key, std::uint64_t amount, std::uint64_t nonce) const {
  const Bytes body = encode_body(rules_, {public_key(), recipient_key, amount, nonce});
  return encode_transaction(rules_, body, public_key(), sign(body));
}

}  // namespace pqledger::chain
