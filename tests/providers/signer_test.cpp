#include <algorithm>

#include "adapters.hpp"
#include "base/hex.hpp"
#include "pqledger/catalogue.hpp"
#include "providers/provider.hpp"
#include "signing.hpp"
#include "support/errors.hpp"

namespace pqledger::testing {
namespace {

class EverySigner : public ::testing::TestWithParam<const char*> {};

Bytes resized(Bytes bytes, std::size_t size) {
  bytes.resize(size);
  return bytes;
}

TEST_P(EverySigner, AcceptsItsSignatureAndNothingNearIt) {
  const auto signer = open_signer(GetParam());
  const KeyPair pair = generate(*signer);
  const Bytes message(32, 7);
  const Bytes signature = sign(*signer, pair.secret_key, message);
  const auto verdicts = [&](const Bytes& key, const Bytes& text, const Bytes& context,
                            const Bytes& sig) {
    const auto prepared = signer->prepare(key);
    const bool valid = signer->verify(key, text, context, sig);
    EXPECT_EQ(signer->verify_batch(std::vector<SignedMessage>{{}, {key, text, context, sig}}),
              (std::vector{false, valid}));
    return std::pair(valid, prepared && prepared->verify(text, context, sig));
  };
  EXPECT_EQ(verdicts(pair.public_key, message, {}, signature), std::pair(true, true));

  constexpr std::pair kRejected(false, false);
  Bytes flipped = signature;
  flipped[flipped.size() / 3] ^= 1U;
  for (const Bytes& bad : {flipped, Bytes{}, resized(signature, signature.size() - 1),
                           resized(signature, signer->info().scheme.signature_bytes + 1)}) {
    EXPECT_EQ(verdicts(pair.public_key, message, {}, bad), kRejected);
  }
  const std::size_t length = pair.public_key.size();
  for (const Bytes& bad :
       {generate(*signer).public_key, Bytes{}, Bytes(length, 0xFF),
        resized(pair.public_key, length - 1), resized(pair.public_key, length + 1)}) {
    EXPECT_EQ(verdicts(bad, message, {}, signature), kRejected);
  }
  EXPECT_EQ(verdicts(pair.public_key, Bytes(32, 8), {}, signature), kRejected);
  EXPECT_EQ(verdicts(pair.public_key, message, {1}, signature), kRejected);
  EXPECT_TRUE(signer->verify_batch({}).empty());
}

TEST_P(EverySigner, KeysOutliveItAndServeSeveralThreads) {
  expect_keys_to_stand_alone(open_signer(GetParam()));
}

TEST_P(EverySigner, RefusesBuffersOfTheWrongSize) {
  const auto signer = open_signer(GetParam());
  KeyPair pair = generate(*signer);
  Bytes small(5);
  EXPECT_THROW(signer->generate({}, small, pair.secret_key), InputError);
  EXPECT_THROW(signer->generate({}, pair.public_key, small), InputError);
  EXPECT_THROW((void)signer->load(small), InputError);
  EXPECT_THROW((void)signer->load(pair.secret_key)->sign({}, {}, {}, small), InputError);
  EXPECT_THROW(sign(*signer, pair.secret_key, {}, Bytes(256)), InputError);
  EXPECT_REFUSED(signer->recover({}, {}, {}, small),
                 signer->info().can_recover ? "has 5 bytes" : "no signature that yields its key");
}

INSTANTIATE_TEST_SUITE_P(Providers, EverySigner,
                         ::testing::Values("secp256k1", "P-256", "P-384", "P-521",
                                           "Schnorr-secp256k1", "secp256k1+ML-DSA-44",
                                           "FN-DSA-512+P-256", "Ed25519", "Ed25519@openssl",
                                           "ML-DSA-44", "ML-DSA-65@portable", "FN-DSA-512",
                                           "FN-DSA-padded-512@portable", "FN-DSA-keyrec-512",
                                           "SLH-DSA-128f", "BLS12-381"));

// RFC 8032, section 7.1, test 2.
void expect_rfc_8032(const char* name) {
  const auto signer = open_signer(name);
  const Bytes signature = from_hex(
      "92a009a9f0d4cab8720e820b5f642540a2b27b5416503f8fb3762223ebdb69da"
      "085ac1e43e15996e458f3613d0f11d8c387b2eaeb4302aeeb00d291612bb0c00");
  EXPECT_EQ(
      sign(*signer, from_hex("4ccd089b28ff96da9db6c346ec114e0f5b8a319f35aba624da8cf6ed4fb8a6fb"),
           Bytes{0x72}),
      signature);
  EXPECT_TRUE(
      signer->verify(from_hex("3d4017c3e843895a92b70aa74d1b7ebc9c982ccf2ec4968cc0cd55f12af4660c"),
                     Bytes{0x72}, {}, signature));
}

TEST(KnownAnswer, Ed25519) {
  expect_rfc_8032("Ed25519@sodium");
  expect_rfc_8032("Ed25519@openssl");
}

TEST(KnownAnswer, Ed25519KeysPassBetweenSodiumAndOpenSsl) {
  const auto sodium = open_signer("Ed25519@sodium");
  const auto openssl = open_signer("Ed25519@openssl");
  const KeyPair pair = generate(*sodium);
  for (const Bytes& message : {Bytes{}, Bytes(1000, 1)}) {
    const Bytes signature = sign(*sodium, pair.secret_key, message);
    EXPECT_EQ(signature, sign(*openssl, pair.secret_key, message));
    EXPECT_TRUE(openssl->verify(pair.public_key, message, {}, signature));
    EXPECT_TRUE(sodium->verify(pair.public_key, message, {}, signature));
  }
}

// RFC 6979, appendix A.2.5: SHA-256 over "sample". The key is compressed and (r, s) is in DER.
TEST(KnownAnswer, EcdsaP256) {
  const auto signer = open_signer("P-256");
  const Bytes key = from_hex("0360fed4ba255a9d31c961eb74c6356d68c049b8923b61fa6ce669622e60f29fb6");
  const Bytes sample{'s', 'a', 'm', 'p', 'l', 'e'};
  EXPECT_TRUE(signer->verify(
      key, sample, {},
      from_hex("3046022100efd48b2aacb6a8fd1140dd9cd45e81d69d2c877b56aaf991c34d0ea84eaf3716"
               "022100f7cb1c942d657c41d436c7a1b6e29f65f3e900dbb9aff4064dc4ab2f843acda8")));
  const Bytes secret = from_hex("c9afa9d845ba75166b5c215767b1d6934e50c3db36e89b127b8a622b120f6721");
  EXPECT_TRUE(signer->verify(key, sample, {}, sign(*signer, secret, sample)));
  EXPECT_REFUSED(signer->load(Bytes(32)), "refuses");
}

void expect_sample(const char* name, const char* secret, const char* key, const char* der) {
  const auto signer = open_signer(name);
  const Bytes sample{'s', 'a', 'm', 'p', 'l', 'e'};
  EXPECT_TRUE(signer->verify(from_hex(key), sample, {}, from_hex(der)));
  EXPECT_TRUE(signer->verify(from_hex(key), sample, {}, sign(*signer, from_hex(secret), sample)));
}

// RFC 6979, appendix A.2.6, with SHA-384. Both integers need a sign byte, so none is longer.
TEST(KnownAnswer, EcdsaP384) {
  const char* der =
      "306602310094edbb92a5ecb8aad4736e56c691916b3f88140666ce9fa73d64c4ea95ad133c81a648"
      "152e44acf96e36dd1e80fabe4602310099ef4aeb15f178cea1fe40db2603138f130e740a19624526"
      "203b6351d0a3a94fa329c145786e679e7b82c71a38628ac8";
  expect_sample("secp384r1",
                "6b9d3dad2e1b8c1c05b19875b6659f4de23c3b667bf297ba9aa47740787137d896d5724e4c70a825"
                "f872c9ea60d2edf5",
                "02ec3a4e415b4e19a4568618029f427fa5da9a8bc4ae92e02e06aae5286b300c64def8f0ea905586"
                "6064a254515480bc13",
                der);
  EXPECT_EQ(find_scheme("nistp384").signature_bytes, std::ssize(from_hex(der)));
}

// RFC 6979, appendix A.2.7, with SHA-512. Here s has 65 bytes, one fewer than it can.
TEST(KnownAnswer, EcdsaP521) {
  const char* der =
      "308187024200c328fafcbd79dd77850370c46325d987cb525569fb63c5d3bc53950e6d4c5f174e25"
      "a1ee9017b5d450606add152b534931d7d4e8455cc91f9b15bf05ec36e377fa0241617cce7cf50648"
      "06c467f678d3b4080d6f1cc50af26ca209417308281b68af282623eaa63e5b5c0723d8b8c37ff077"
      "7b1a20f8ccb1dccc43997f1ee0e44da4a67a";
  expect_sample("secp521r1",
                "00fad06daa62ba3b25d2fb40133da757205de67f5bb0018fee8c86e1b68c7e75caa896eb32f1f47c"
                "70855836a6d16fcc1466f6d8fbec67db89ec0c08b0e996b83538",
                "0301894550d0785932e00eaa23b694f213f8c3121f86dc97a04e5a7167db4e5bcd371123d46e45db"
                "6b5d5370a7f20fb633155d38ffa16d2bd761dcac474b9a2f5023a4",
                der);
  EXPECT_EQ(find_scheme("nistp521").signature_bytes, std::ssize(from_hex(der)) + 1);
}

// BIP 340, test vector 0.
TEST(KnownAnswer, Schnorr) {
  const auto signer = open_signer("Schnorr-secp256k1");
  const Bytes zeros(32);
  Bytes three = zeros;
  three.back() = 3;
  const Bytes key = from_hex("f9308a019258c31049344f85f89d5229b531c845836f99b08601f113bce036f9");
  const Bytes signature = from_hex(
      "e907831f80848d1069a5371b402410364bdf1c5f8307b0084c55f1ce2dca821525f66a4a85ea8b71"
      "e482a74f382d2ce5ebeee8fdb2172f477df4900d310536c0");
  EXPECT_EQ(sign(*signer, three, zeros, {}, zeros), signature);
  EXPECT_TRUE(signer->verify(key, zeros, {}, signature));
  for (const Bytes& message : {Bytes{}, Bytes(1000, 1)}) {
    EXPECT_TRUE(signer->verify(key, message, {}, sign(*signer, three, message)));
  }
  EXPECT_REFUSED(signer->load(zeros), "zero");
}

// SEC 2, section 2.4.1: the secret key 1 has the generator as its public key.
TEST(KnownAnswer, EcdsaSecp256k1) {
  const auto signer = open_signer("secp256k1");
  Bytes one(32);
  EXPECT_REFUSED(signer->load(one), "zero");
  one.back() = 1;
  EXPECT_TRUE(
      signer->verify(from_hex("0279be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798"),
                     one, {}, sign(*signer, one, one)));
}

TEST(Registry, TheDefaultIsTheFirstProviderThatHasTheScheme) {
  EXPECT_EQ(open_signer("secp256k1")->info().provider, "secp256k1");
  EXPECT_EQ(open_signer("Falcon-512")->info().provider, "builtin");
  EXPECT_EQ(open_signer("Ed25519")->info().provider, "sodium");
  EXPECT_REFUSED(open_signer("Ed25519@builtin"), "has no Ed25519; use sodium or openssl");
  EXPECT_REFUSED(open_signer("ML-DSA-44@bultin"), "did you mean builtin?");
  EXPECT_REFUSED(open_signer("SQIsign-I"), "no provider here has SQIsign-I");
}

TEST(Registry, ATunedLibraryGoesBeforeBuiltInCodeThatHasNoKernels) {
  const auto leads = [](const char* library, const char* scheme, crypto::Backend backend) {
    const auto names = providers::preference_for(find_scheme(scheme), backend);
    return std::ranges::find(names, library) < std::ranges::find(names, "builtin");
  };
  EXPECT_TRUE(leads("liboqs", "ML-DSA-44", {}));
  EXPECT_TRUE(leads("liboqs", "ML-DSA-44", {.sha_ni = true}));
  EXPECT_FALSE(leads("liboqs", "ML-DSA-44", {.avx2 = true}));
  EXPECT_FALSE(leads("liboqs", "SLH-DSA-SHA2-128s", {.sha_ni = true}));
  EXPECT_TRUE(leads("blst", "BLS12-381", {}));
  EXPECT_FALSE(leads("openssl", "ML-DSA-44", {}));
}

}  // namespace
}  // namespace pqledger::testing
