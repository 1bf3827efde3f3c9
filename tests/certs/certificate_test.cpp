#include "certs/certificate.hpp"

#include <numeric>

#include <gmock/gmock.h>

#include "signing.hpp"
#include "support/errors.hpp"

namespace pqledger::certs {
namespace {

using Positions = std::vector<std::size_t>;

const Bytes kBlock(32, 7);
const Bytes kOtherBlock(32, 8);
/// Three of nine validators. Their bitmap has two bytes, and seven spare bits.
const Positions kQuorum{1, 3, 8};
constexpr std::size_t kNine = 9;

Bytes flipped(Bytes bytes, std::size_t index, std::uint8_t mask) {
  bytes.at(index) ^= mask;
  return bytes;
}

struct Nine {
  explicit Nine(const char* scheme) : signer(open_signer(scheme)), voters(*signer, kBlock) {
    voters.add(kNine, 1);
  }

  [[nodiscard]] Bytes multisig(const Positions& who) const {
    return encode_multisig(signer->info().scheme, kNine, voters.votes(who));
  }
  [[nodiscard]] const providers::Aggregator& aggregator() const {
    return *providers::aggregator_of(*signer);
  }
  [[nodiscard]] Bytes aggregate(const Positions& who) const {
    return encode_aggregate(aggregator(), kNine, voters.votes(who));
  }
  [[nodiscard]] AggregateVerifier aggregate_verifier() const {
    return {aggregator(), voters.public_keys(kNine), voters.proofs(kNine), kQuorum.size()};
  }

  std::unique_ptr<Signer> signer;
  Electorate voters;
};

ThresholdSigning threshold_signing(const Bytes& message) {
  measure::MonotonicClock clock;
  return sign_by_threshold(kNine, kQuorum, message, clock, [](double) {});
}

/// What every kind must do. Its signatures begin at `first`, and end with it.
void expect_only_these_bytes(const Verifier& verifier, const Bytes& certificate,
                             std::size_t first) {
  EXPECT_EQ(verifier.verify(kBlock, certificate), Verdict::valid);
  EXPECT_EQ(verifier.verify(kOtherBlock, certificate), Verdict::bad_signature);
  for (const std::size_t index : {first + 5, certificate.size() / 2, certificate.size() - 9}) {
    EXPECT_NE(verifier.verify(kBlock, flipped(certificate, index, 0x10)), Verdict::valid) << index;
  }
  for (const std::uint8_t spare : {0, 1}) {
    Bytes longer = certificate;
    longer.push_back(spare);
    EXPECT_NE(verifier.verify(kBlock, longer), Verdict::valid);
  }
}

void expect_no_truncation(const Verifier& verifier, const Bytes& certificate) {
  for (auto end = certificate.begin(); end != certificate.end(); ++end) {
    // A copy, so that the sanitizer sees a read past the cut.
    ASSERT_NE(verifier.verify(kBlock, Bytes(certificate.begin(), end)), Verdict::valid)
        << end - certificate.begin();
  }
}

void expect_a_strict_bitmap(const Verifier& verifier, const Bytes& certificate) {
  EXPECT_EQ(certificate[0], 0b1010);
  EXPECT_EQ(certificate[1], 0b1);
  // Validator 0 in the place of validator 1.
  EXPECT_EQ(verifier.verify(kBlock, flipped(certificate, 0, 0b11)), Verdict::bad_signature);
  // Validator 9, who does not exist, in the place of validator 8.
  EXPECT_EQ(verifier.verify(kBlock, flipped(certificate, 1, 0b11)), Verdict::malformed);
  for (std::size_t bit = 0; bit < 16; ++bit) {
    const Verdict verdict = verifier.verify(kBlock, flipped(certificate, bit / 8, 1U << (bit % 8)));
    EXPECT_NE(verdict, Verdict::valid) << bit;
    EXPECT_TRUE(bit < kNine || verdict == Verdict::malformed) << bit;
  }
}

TEST(Multisig, AcceptsOnlyItsOwnBytes) {
  for (const char* scheme :
       {"Ed25519", "ML-DSA-44", "FN-DSA-512", "ECDSA-P256", "Ed25519+FN-DSA-512"}) {
    SCOPED_TRACE(scheme);
    const Nine nine(scheme);
    const MultisigVerifier verifier(*nine.signer, nine.voters.public_keys(kNine), 3);
    const Bytes certificate = nine.multisig(kQuorum);
    expect_only_these_bytes(verifier, certificate, 4);
    expect_no_truncation(verifier, certificate);
    expect_a_strict_bitmap(verifier, certificate);
    EXPECT_EQ(nine.multisig({8, 1, 3}), certificate);
    EXPECT_EQ(verifier.verify(kBlock, nine.multisig({1, 3})), Verdict::too_few_signers);
    EXPECT_EQ(verifier.verify(kBlock, nine.multisig({})), Verdict::too_few_signers);
    EXPECT_EQ(verifier.verify(kBlock, nine.multisig({0, 1, 3, 8})), Verdict::valid);
  }
}

TEST(Multisig, ChecksEverySignatureEvenPastTheQuorum) {
  const Nine nine("Ed25519");
  const MultisigVerifier verifier(*nine.signer, nine.voters.public_keys(kNine), 3);
  const Bytes certificate = nine.multisig({0, 1, 2, 3, 4, 5, 6, 7, 8});
  ASSERT_EQ(certificate.size(), 2 + 9 * 64);
  for (const int threads : {1, 2}) {
    EXPECT_EQ(verifier.verify_on(threads, kBlock, certificate), Verdict::valid);
    for (std::size_t i = 0; i < kNine; ++i) {
      EXPECT_EQ(verifier.verify_on(threads, kBlock, flipped(certificate, 2 + 64 * i, 1)),
                Verdict::bad_signature);
    }
  }
}

TEST(Multisig, BatchesCheckEverySignature) {
  constexpr std::size_t kVotes = 18;  // A whole batch, and a short one.
  const auto signer = open_signer("ML-DSA-44");
  Electorate voters(*signer, kBlock);
  voters.add(kVotes, 1);
  Positions all(kVotes);
  std::iota(all.begin(), all.end(), std::size_t{0});
  const Bytes certificate = encode_multisig(signer->info().scheme, kVotes, voters.votes(all));
  const MultisigVerifier verifier(*signer, voters.public_keys(kVotes), 3, true);
  for (const int threads : {1, 2}) {
    EXPECT_EQ(verifier.verify_on(threads, kBlock, certificate), Verdict::valid);
    for (const std::size_t i : {0, 15, 16, 17}) {
      EXPECT_EQ(verifier.verify_on(threads, kBlock, flipped(certificate, 3 + 2420 * i, 1)),
                Verdict::bad_signature);
    }
  }
}

TEST(Multisig, GivesALengthOnlyToSignaturesThatVary) {
  const auto field = [](const char* name) {
    return length_field_bytes(open_signer(name)->info().scheme);
  };
  EXPECT_EQ(field("Ed25519+ML-DSA-44"), 0);
  EXPECT_EQ(field("FN-DSA-padded-512"), 0);
  EXPECT_EQ(field("Ed25519+FN-DSA-512"), 2);
  EXPECT_EQ(length_field_bytes({.name = "Unlisted", .signature_bytes = 65'536}), 4);
}

TEST(Multisig, RefusesAFalconSignatureThatIsPadded) {
  const Nine nine("FN-DSA-512");
  const MultisigVerifier verifier(*nine.signer, nine.voters.public_keys(kNine), 1);
  const ByteView own = nine.voters.vote(0).signature;
  Bytes padded(own.begin(), own.end());
  padded.resize(std::max<std::size_t>(666, own.size() + 1));
  const std::vector<Vote> votes{{0, padded}};
  EXPECT_EQ(verifier.verify(kBlock, encode_multisig(nine.signer->info().scheme, kNine, votes)),
            Verdict::malformed);
}

TEST(Multisig, RefusesBadVotesAndRegistrations) {
  const Nine nine("Ed25519");
  const Scheme& scheme = nine.signer->info().scheme;
  EXPECT_REFUSED(nine.multisig({1, 1}), "validator 1 votes twice");
  EXPECT_REFUSED(encode_multisig(scheme, 8, nine.voters.votes(kQuorum)), "not one of the 8");
  EXPECT_REFUSED(encode_multisig(scheme, kNine, std::vector<Vote>{{0, kBlock}}), "only 64");
  std::vector<ByteView> keys = nine.voters.public_keys(kNine);
  EXPECT_REFUSED(MultisigVerifier(*nine.signer, keys, 0), "quorum of 0");
  EXPECT_REFUSED(MultisigVerifier(*nine.signer, keys, 10), "quorum of 10");
  keys[5] = keys[0];
  EXPECT_REFUSED(MultisigVerifier(*nine.signer, keys, 3), "the same key");
  keys[5] = keys[0].first(31);
  EXPECT_REFUSED(MultisigVerifier(*nine.signer, keys, 3), "validator 5 has a malformed");
}

TEST(Aggregate, AcceptsOnlyItsOwnBytes) {
  const Nine nine("BLS12-381");
  const AggregateVerifier verifier = nine.aggregate_verifier();
  const Bytes certificate = nine.aggregate(kQuorum);
  EXPECT_EQ(certificate.size(), 2 + 96);
  expect_only_these_bytes(verifier, certificate, 2);
  expect_no_truncation(verifier, certificate);
  expect_a_strict_bitmap(verifier, certificate);
  EXPECT_EQ(verifier.verify(kBlock, nine.aggregate({1, 3})), Verdict::too_few_signers);
  // Two signers who name a third.
  EXPECT_EQ(verifier.verify(kBlock, flipped(nine.aggregate({1, 3}), 1, 1)), Verdict::bad_signature);
  EXPECT_REFUSED(nine.aggregate({}), "needs a vote");
}

TEST(Aggregate, ARogueKeyFailsRegistration) {
  const Nine nine("BLS12-381");
  std::vector<ByteView> keys = nine.voters.public_keys(3);
  std::vector<ByteView> proofs = nine.voters.proofs(3);
  // The sign bit negates a key. It then cancels validator 1's, so that validator 0 signs for all.
  const Bytes rogue = flipped({keys[1].begin(), keys[1].end()}, 0, 0x20);
  keys[2] = rogue;
  ASSERT_TRUE(nine.aggregator().fast_aggregate_verify(keys, kBlock, nine.voters.vote(0).signature));
  const Bytes negated_proof = flipped({proofs[1].begin(), proofs[1].end()}, 0, 0x20);
  for (const ByteView proof : {proofs[1], proofs[2], ByteView(negated_proof)}) {
    proofs[2] = proof;
    EXPECT_THROW(AggregateVerifier(nine.aggregator(), keys, proofs, 3), InputError);
  }
}

TEST(Threshold, AcceptsOnlyItsOwnBytes) {
  const ThresholdSigning signing = threshold_signing(kBlock);
  const ThresholdVerifier verifier(signing.public_key);
  expect_only_these_bytes(verifier, signing.signature, 0);
  expect_no_truncation(verifier, signing.signature);
  EXPECT_EQ(verifier.verify(kBlock, threshold_signing(kBlock).signature), Verdict::bad_signature);
}

TEST(Threshold, TooFewSignersCannotStart) {
  namespace raccoon = crypto::raccoon;
  const raccoon::Dealing dealing = raccoon::deal(3, kNine, {}, {});
  raccoon::Signer party(raccoon::PreparedKey(dealing.public_key, {}), dealing.shares[1]);
  EXPECT_THROW((void)party.round1({.signers = {1, 3}, .message = kBlock}, {}), InputError);
  EXPECT_FALSE(party.round1({.id = {1}, .signers = kQuorum, .message = kBlock}, {}).empty());
}

TEST(Dual, FailsIfEitherHalfDoes) {
  const Nine nine("BLS12-381");
  const AggregateVerifier first = nine.aggregate_verifier();
  const ThresholdSigning signing = threshold_signing(kBlock);
  const ThresholdVerifier second(signing.public_key);
  const DualVerifier verifier(first, second);
  const Bytes aggregate = nine.aggregate(kQuorum);
  const Bytes certificate = encode_dual(aggregate, signing.signature);
  expect_only_these_bytes(verifier, certificate, 2);
  expect_a_strict_bitmap(verifier, certificate);
  expect_no_truncation(verifier, certificate);

  const auto verdict = [&](const Bytes& one, const Bytes& other) {
    return verifier.verify(kBlock, encode_dual(one, other));
  };
  EXPECT_EQ(verdict(aggregate, threshold_signing(kBlock).signature), Verdict::bad_signature);
  EXPECT_EQ(verdict(Nine("BLS12-381").aggregate(kQuorum), signing.signature),
            Verdict::bad_signature);
  EXPECT_EQ(verdict(nine.aggregate({1, 3}), signing.signature), Verdict::too_few_signers);
  EXPECT_EQ(verdict(aggregate, {}), Verdict::malformed);
}

}  // namespace
}  // namespace pqledger::certs
