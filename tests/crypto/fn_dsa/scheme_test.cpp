#include <algorithm>
#include <tuple>

#include "base/hex.hpp"
#include "crypto/fn_dsa/fixtures.hpp"
#include "keccak/keccak.hpp"
#include "pqledger/error.hpp"
#include "support/backends.hpp"

namespace pqledger::crypto::fn_dsa {
namespace {

/// Folds 3 key pairs and 8 signatures by each into one digest. SHAKE128 of nothing gives the
/// inputs.
std::string accumulated_digest(const Scheme& scheme) {
  Shake128 inputs({});
  Shake128 outputs({});
  const auto next = [&inputs](std::size_t count) {
    Bytes bytes(count);
    inputs.squeeze(bytes);
    return bytes;
  };
  for (int key = 0; key < 3; ++key) {
    const auto keys = make_keys(scheme, next(48));
    outputs.absorb(keys.public_key).absorb(keys.secret_key);
    for (std::size_t i = 0; i < 8; ++i) {
      const Bytes message = next(31 * i);
      const Bytes signature = make_signature(scheme, keys.secret_key, message, next(88));
      EXPECT_TRUE(scheme.verify(keys.public_key, message, {}, signature));
      outputs.absorb(signature);
    }
  }
  Bytes digest(32);
  outputs.squeeze(digest);
  return to_hex(digest);
}

// These digests are of our own output: no other implementation shares our generator. When they were
// recorded, liboqs 0.16.0 accepted every one of the signatures, and signed with every secret key so
// that its public key accepted. A match therefore proves that each back end still makes, and
// accepts, those interoperable bytes. It does not prove that keys or signatures have the right
// distribution, or that anything invalid is rejected. A change of generator or of floating-point
// order may rightly change them; check the new bytes with another implementation before recording.
TEST(FnDsaScheme, EveryBackEndGivesTheBytesThatLiboqsAccepted) {
  for (const auto& [name, digest] : {
           std::pair{"FN-DSA-512",
                     "3d3493c76639c64ef5f96c25b9b045583120e6a9641efd23c47f9ea34cb5b97b"},
           std::pair{"FN-DSA-1024",
                     "a861f68c9c9f14aa1a3c764bc5b158b29dbc8641217a4f6a7c5f8289e4e30c43"},
           std::pair{"FN-DSA-padded-512",
                     "51f087607541881090c3bb4a4189aef5e91a6053200016e2b8e9122975c0a980"},
           std::pair{"FN-DSA-padded-1024",
                     "8e78fce1bfeec6da6adbe952f8f865baaa698591b34fc3a80c932be3411f6e40"},
       }) {
    for (const Backend backend : testing::usable_backends()) {
      EXPECT_EQ(accumulated_digest(*make_fn_dsa(name, backend)), digest)
          << name << " on " << backend.name();
    }
  }
}

TEST(FnDsaScheme, KnowsItsSixNamesAndTheirLengths) {
  const auto lengths = [](std::string_view name) {
    const Lengths all = make_fn_dsa(name, {})->lengths();
    return std::array{all.public_key, all.secret_key, all.signature, all.seed, all.randomness};
  };
  using Five = std::array<std::size_t, 5>;
  EXPECT_EQ(lengths("FN-DSA-512"), (Five{897, 1281, 752, 48, 88}));
  EXPECT_EQ(lengths("FN-DSA-1024"), (Five{1793, 2305, 1462, 48, 88}));
  EXPECT_EQ(lengths("FN-DSA-padded-512"), (Five{897, 1281, 666, 48, 88}));
  EXPECT_EQ(lengths("FN-DSA-padded-1024"), (Five{1793, 2305, 1280, 48, 88}));
  EXPECT_EQ(lengths("FN-DSA-keyrec-512"), (Five{897, 1345, 1291, 48, 88}));
  EXPECT_EQ(lengths("FN-DSA-keyrec-1024"), (Five{1793, 2369, 2519, 48, 88}));
  EXPECT_EQ(make_fn_dsa("FN-DSA-256", {}), nullptr);
  EXPECT_EQ(make_fn_dsa("", {}), nullptr);
}

class FnDsaInterface : public LevelTest {
 protected:
  const std::unique_ptr<Scheme> scheme = level.compressed();
  const Bytes seed = rng.bytes(48);
  const Bytes message = rng.bytes(20);
  const Bytes randomness = rng.bytes(88);
  const EncodedKeys keys = make_keys(*scheme, seed);
};

TEST_P(FnDsaInterface, KeygenRefusesWrongLengths) {
  auto [public_key, secret_key] = keys;
  for (const int change : {-1, 1}) {
    Bytes other_public(public_key.size() + change);
    Bytes other_secret(secret_key.size() + change);
    EXPECT_THROW(scheme->keygen(Bytes(48 + change), public_key, secret_key), InputError);
    EXPECT_THROW(scheme->keygen(seed, other_public, secret_key), InputError);
    EXPECT_THROW(scheme->keygen(seed, public_key, other_secret), InputError);
  }
}

TEST_P(FnDsaInterface, SigningRefusesWrongLengthsAndAnyContext) {
  Bytes out(scheme->lengths().signature);
  const MutableBytes too_short = MutableBytes(out).subspan(1);
  EXPECT_THROW(std::ignore = scheme->sign(keys.secret_key, message, {}, Bytes(87), out),
               InputError);
  EXPECT_THROW(std::ignore = scheme->sign(keys.secret_key, message, {}, Bytes(89), out),
               InputError);
  EXPECT_THROW(std::ignore = scheme->sign(keys.secret_key, message, {}, randomness, too_short),
               InputError);
  EXPECT_THROW(std::ignore = scheme->sign(keys.secret_key, message, Bytes{0}, randomness, out),
               InputError);
}

TEST_P(FnDsaInterface, PaddedFormIsTheCompressedOneWithZeros) {
  Bytes expected = make_signature(*scheme, keys.secret_key, message, randomness);
  expected.resize(level.padded_bytes);
  expected.resize(2000, 0xFF);  // A roomier buffer is allowed, and its end is left alone.
  Bytes out(2000, 0xFF);
  EXPECT_EQ(level.padded()->sign(keys.secret_key, message, {}, randomness, out),
            level.padded_bytes);
  EXPECT_EQ(out, expected);
}

TEST_P(FnDsaInterface, RandomnessIsTheNonceAndThenTheSeed) {
  Bytes other = randomness;
  other.back() ^= 1;
  const Bytes first = make_signature(*scheme, keys.secret_key, message, randomness);
  const Bytes second = make_signature(*scheme, keys.secret_key, message, other);
  EXPECT_NE(first, second);
  EXPECT_TRUE(std::equal(randomness.begin(), randomness.begin() + 40, second.begin() + 1));
}

TEST_P(FnDsaInterface, PreparedKeyOutlivesItsSchemeAndBytes) {
  const auto prepared = level.compressed()->prepare(Bytes(keys.public_key));
  const Bytes signature = make_signature(*scheme, keys.secret_key, message, randomness);
  EXPECT_TRUE(prepared->verify(message, {}, signature));
  EXPECT_FALSE(prepared->verify({}, {}, signature));
}

INSTANTIATE_TEST_SUITE_P(, FnDsaInterface, ::testing::ValuesIn(kLevels), level_name);

}  // namespace
}  // namespace pqledger::crypto::fn_dsa
