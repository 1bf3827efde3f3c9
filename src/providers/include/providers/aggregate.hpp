#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>

#include "pqledger/bytes.hpp"
#include "pqledger/signer.hpp"

/// What BLS signers offer beyond Signer: the proof-of-possession scheme of
/// draft-irtf-cfrg-bls-signature-06, section 3.3. Keys and signatures are in their encoded form, of
/// any length: what is malformed, or outside its subgroup, is invalid.
namespace pqledger::providers {

/// Public keys that were decoded and checked once, as a node holds those of its validators. Threads
/// may share it.
class ValidatorSet {
 public:
  virtual ~ValidatorSet() = default;

  [[nodiscard]] virtual std::size_t size() const = 0;

  /// Whether `signature` is the aggregate of the signatures on `message` by the validators at the
  /// positions `signers`. Adds the keys, decodes and checks the signature, hashes the message and
  /// pairs. False unless the positions are at least one, strictly ascending and below `size()`.
  [[nodiscard]] virtual bool verify(std::span<const std::size_t> signers, ByteView message,
                                    ByteView signature) const = 0;
};

class Aggregator {
 public:
  virtual ~Aggregator() = default;

  /// PopProve. Throws InputError for a secret key of the wrong length or form.
  [[nodiscard]] virtual Bytes prove_possession(ByteView secret_key) const = 0;

  /// PopVerify.
  [[nodiscard]] virtual bool verify_possession(ByteView public_key, ByteView proof) const = 0;

  /// Aggregate: nothing if there is no signature, or if one is not a point of the curve. As in the
  /// draft, the subgroup is checked on the sum, when that is verified.
  [[nodiscard]] virtual std::optional<Bytes> aggregate(
      std::span<const ByteView> signatures) const = 0;

  /// Takes one proof of possession for each key, and costs a verification for each. Throws
  /// InputError, naming the position, for an invalid key or proof.
  [[nodiscard]] virtual std::unique_ptr<ValidatorSet> admit(
      std::span<const ByteView> public_keys, std::span<const ByteView> proofs) const = 0;

  /// AggregateVerify: one message for each key.
  [[nodiscard]] virtual bool aggregate_verify(std::span<const ByteView> public_keys,
                                              std::span<const ByteView> messages,
                                              ByteView signature) const = 0;

  /// FastAggregateVerify: one message for all keys, whose possession the caller has seen proved.
  [[nodiscard]] virtual bool fast_aggregate_verify(std::span<const ByteView> public_keys,
                                                   ByteView message, ByteView signature) const = 0;
};

/// Null unless the signer's scheme aggregates. It lives as long as the signer.
[[nodiscard]] inline const Aggregator* aggregator_of(const Signer& signer) {
  return dynamic_cast<const Aggregator*>(&signer);
}

}  // namespace pqledger::providers
