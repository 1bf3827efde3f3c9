#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "crypto/threshold_raccoon.hpp"
#include "pqledger/signer.hpp"
#include "providers/aggregate.hpp"

/// Certificates that a quorum signed one message; docs/certificates.md gives their encodings.
/// Verifiers take any bytes, may be shared by threads, and must not outlive their Signer.
namespace pqledger::certs {

enum class Verdict { valid, malformed, too_few_signers, bad_signature };

struct Vote {
  std::size_t validator = 0;
  ByteView signature;
};

// The encoders take votes in any order and do not check them. They throw InputError for a validator
// who is not in the set or votes twice, and for a signature that cannot be encoded.

[[nodiscard]] Bytes encode_multisig(const Scheme& scheme, std::size_t validators,
                                    std::span<const Vote> votes);

[[nodiscard]] Bytes encode_aggregate(const providers::Aggregator& aggregator,
                                     std::size_t validators, std::span<const Vote> votes);

[[nodiscard]] Bytes encode_dual(ByteView aggregate, ByteView threshold_signature);

/// Of the length before each signature of a multi-signature: 0 where the scheme fixes it.
[[nodiscard]] std::size_t length_field_bytes(const Scheme& scheme);

/// A registered set of validators, and how many of them must sign.
class Verifier {
 public:
  virtual ~Verifier() = default;

  [[nodiscard]] virtual Verdict verify(ByteView message, ByteView certificate) const = 0;
};

/// For the kinds in which each validator has a key of its own, and the bitmap says who signed.
class VoteVerifier : public Verifier {
 public:
  [[nodiscard]] virtual bool verify_vote(ByteView message, const Vote& vote) const = 0;
};

class MultisigVerifier : public VoteVerifier {
 public:
  /// Prepares the keys if the signer can. Throws InputError for a key that is repeated or that it
  /// finds malformed, and unless the quorum is from 1 to the number of keys.
  /// If `batched`, a certificate's signatures go through the signer's batch call instead.
  MultisigVerifier(const Signer& signer, std::span<const ByteView> public_keys, std::size_t quorum,
                   bool batched = false);

  [[nodiscard]] Verdict verify(ByteView message, ByteView certificate) const override;
  [[nodiscard]] Verdict verify_on(int threads, ByteView message, ByteView certificate) const;
  [[nodiscard]] bool verify_vote(ByteView message, const Vote& vote) const override;

 private:
  [[nodiscard]] bool verify_batch(ByteView message, std::span<const Vote> votes) const;

  const Signer* signer_;
  std::size_t validators_;
  std::size_t quorum_;
  std::size_t length_bytes_;
  bool may_be_padded_;
  bool batched_;
  std::vector<Bytes> keys_;  ///< Unless only prepared ones are used.
  std::vector<std::unique_ptr<VerifyingKey>> prepared_;
};

class AggregateVerifier : public VoteVerifier {
 public:
  /// Throws as MultisigVerifier's does, and for a key whose proof of possession fails.
  AggregateVerifier(const providers::Aggregator& aggregator, std::span<const ByteView> public_keys,
                    std::span<const ByteView> proofs, std::size_t quorum);

  [[nodiscard]] Verdict verify(ByteView message, ByteView certificate) const override;
  [[nodiscard]] bool verify_vote(ByteView message, const Vote& vote) const override;

  [[nodiscard]] std::size_t certificate_bytes() const;

 private:
  std::size_t quorum_;
  std::unique_ptr<providers::ValidatorSet> validators_;
};

/// The dealer fixed the quorum, and the signature does not show who signed. So the verdict is
/// either valid or a bad signature.
class ThresholdVerifier : public Verifier {
 public:
  /// Throws InputError if the key is malformed.
  explicit ThresholdVerifier(ByteView public_key);

  [[nodiscard]] Verdict verify(ByteView message, ByteView certificate) const override;

 private:
  crypto::raccoon::PreparedKey key_;
};

/// Valid only if both halves are. It must not outlive them.
class DualVerifier : public Verifier {
 public:
  DualVerifier(const AggregateVerifier& aggregate, const ThresholdVerifier& threshold)
      : aggregate_(&aggregate), threshold_(&threshold) {}

  [[nodiscard]] Verdict verify(ByteView message, ByteView certificate) const override;

 private:
  const AggregateVerifier* aggregate_;
  const ThresholdVerifier* threshold_;
};

}  // namespace pqledger::certs
