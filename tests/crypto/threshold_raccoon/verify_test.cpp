#include "threshold_raccoon/verify.hpp"

#include <algorithm>
#include <cmath>

#include <gtest/gtest.h>

#include "base/random.hpp"
#include "crypto/threshold_raccoon/ceremony.hpp"
#include "support/errors.hpp"
#include "threshold_raccoon/hashing.hpp"

namespace pqledger::crypto::raccoon {
namespace {

class RaccoonVerify : public ::testing::Test {
 protected:
  [[nodiscard]] bool accepts(ByteView candidate) const {
    return run.key.verify(message, candidate);
  }

  Dealing dealing = test_dealing(2, 2);
  Ceremony run{dealing, {0, 1}};
  Bytes message = run.request.message;
  Bytes signature = run.sign();
};

TEST_F(RaccoonVerify, RejectsAnotherMessageOrKey) {
  ASSERT_TRUE(accepts(signature));
  EXPECT_FALSE(run.key.verify({}, signature));
  EXPECT_FALSE(run.key.verify(Bytes{'a', 'b', 'd'}, signature));
  for (const std::size_t place : {std::size_t{0}, std::size_t{16}, kPublicKeyBytes - 1}) {
    Bytes key = dealing.public_key;
    key[place] ^= 1U;
    EXPECT_FALSE(verify(key, message, signature, Backend::best())) << place;
  }
}

TEST_F(RaccoonVerify, RejectsMalformedKeys) {
  Bytes out_of_range = dealing.public_key;
  out_of_range[16] = 0xa0;  // the first coefficient becomes 0xfa0 = 4000
  out_of_range[17] |= 0x0fU;
  for (const Bytes& key : {Bytes{}, Bytes(3855), Bytes(3857), out_of_range}) {
    EXPECT_FALSE(verify(key, message, signature, Backend::best()));
    EXPECT_REFUSED(PreparedKey(key, Backend::best()), "not a Threshold Raccoon key");
  }
}

TEST_F(RaccoonVerify, RejectsChangedAndMalformedSignatures) {
  Rng rng(1);
  const auto flipped = [&](std::size_t bit) {
    Bytes changed = signature;
    changed[bit / 8] ^= 1U << (bit % 8);
    return changed;
  };
  for (std::size_t i = 0; i < 64; ++i) {
    EXPECT_FALSE(accepts(flipped(rng.below(8 * signature.size())))) << i;
    EXPECT_FALSE(accepts(flipped(8 * signature.size() - 1 - i))) << i;
    EXPECT_FALSE(accepts(Bytes(signature.begin(), signature.begin() + i))) << i;
    EXPECT_FALSE(accepts(Bytes(signature.begin(), signature.end() - 1 - i))) << i;
    EXPECT_FALSE(accepts(rng.bytes(12600 + 4 * i))) << i;
  }
  EXPECT_FALSE(accepts(Bytes(signature.size(), 0)));
  EXPECT_FALSE(accepts(Bytes(100000, 0xff)));
  signature.push_back(0);
  EXPECT_FALSE(accepts(signature));
}

/// Under the key whose t is 0 anyone can sign with any z and h, so only their size can be at fault.
bool verifies_under_zero_key(Signature signature) {
  const PreparedKey key(Bytes(kPublicKeyBytes), Backend::best());
  Image nonce = estimate_nonce(key.expanded(), signature);
  for (std::size_t i = 0; i < nonce.size(); ++i) {
    nonce[i] = (nonce[i] + 500 + signature.hint[i]) % 500;
  }
  signature.challenge = hash_residues(message_digest(key.expanded(), {}), nonce, {});
  return key.verify({}, encode(signature));
}

TEST(RaccoonBound, HoldsToTheLastUnit) {
  constexpr std::uint64_t kBound = 626733896241521;  // B2, as the authors' program prints it
  for (const std::int64_t hint : {0, -200}) {
    Signature signature{};
    signature.hint.back() = hint;
    Wide left = Wide{kBound} * kBound - (static_cast<Wide>(hint * hint) << 80U);
    for (std::size_t i = 0; left != 0; ++i) {
      auto z = std::min(static_cast<std::uint64_t>(std::sqrt(static_cast<double>(left))), kQ / 2);
      z -= static_cast<std::uint64_t>(Wide{z} * z > left);
      signature.response[i] = static_cast<std::int64_t>(i % 2 == 0 ? z : -z);
      left -= Wide{z} * z;
    }
    EXPECT_TRUE(verifies_under_zero_key(signature));
    signature.response.back() = 1;
    EXPECT_FALSE(verifies_under_zero_key(signature));
  }
}

TEST(RaccoonBound, TakesOnlyCentredResidues) {
  const auto with = [](std::int64_t hint, std::int64_t response) {
    return verifies_under_zero_key({.hint = {hint}, .response = {response}});
  };
  constexpr std::int64_t kHalf = kQ / 2;
  EXPECT_TRUE(with(249, kHalf));
  EXPECT_TRUE(with(-250, -kHalf));
  EXPECT_FALSE(with(250, 0));
  EXPECT_FALSE(with(-251, 0));
  EXPECT_FALSE(with(0, kHalf + 1));
  EXPECT_FALSE(with(0, -kHalf - 1));
}

// Signatures would still verify with too little noise, and would then leak the key.
TEST(RaccoonNoise, GivesTheResponseItsDeviationForAnyNumberOfSigners) {
  const Dealing dealing = test_dealing(1, 4);
  for (const auto& parties : {std::vector<std::size_t>{2}, {0, 1, 2, 3}}) {
    Signature signature;
    ASSERT_TRUE(decode(signature, Ceremony(dealing, parties).sign()));
    double squares = 0;
    for (const std::int64_t z : signature.response) {
      squares += std::pow(static_cast<double>(z) * 0x1p-42, 2);
    }
    EXPECT_NEAR(squares / 2048, 1, 0.125);  // four standard errors of sqrt(2 / 2048)
  }
}

}  // namespace
}  // namespace pqledger::crypto::raccoon
