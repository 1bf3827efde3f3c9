#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "base/random.hpp"
#include "crypto/slh_dsa.hpp"
#include "pqledger/error.hpp"
#include "slh_dsa/params.hpp"

namespace pqledger::crypto {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

/// A key pair, and its signature on one message.
struct Signed {
  explicit Signed(const std::string& set) : scheme(make_slh_dsa(set, Backend::best())) {
    scheme->keygen(seed, public_key, secret_key);
    sign(message, context);
  }

  void sign(ByteView body, ByteView domain) {
    EXPECT_EQ(scheme->sign(secret_key, body, domain, randomness, signature), signature.size());
  }

  /// The verdict, after checking that a prepared key gives the same one.
  [[nodiscard]] bool accepts(ByteView key, ByteView body, ByteView domain, ByteView bytes) const {
    const bool verdict = scheme->verify(key, body, domain, bytes);
    const auto prepared = scheme->prepare(key);
    EXPECT_EQ(prepared != nullptr && prepared->verify(body, domain, bytes), verdict);
    return verdict;
  }

  std::unique_ptr<Scheme> scheme;
  Rng rng{205};
  Bytes seed = rng.bytes(scheme->lengths().seed);
  Bytes randomness = rng.bytes(scheme->lengths().randomness);
  Bytes message = rng.bytes(40);
  Bytes context = rng.bytes(5);
  Bytes public_key = Bytes(scheme->lengths().public_key);
  Bytes secret_key = Bytes(scheme->lengths().secret_key);
  Bytes signature = Bytes(scheme->lengths().signature);
};

Bytes with_bit_flipped(Bytes bytes, std::size_t at) {
  bytes.at(at) ^= static_cast<std::uint8_t>(1U << (at % 8));
  return bytes;
}

/// The right bytes cut short, extended, or left out.
std::vector<Bytes> wrong_lengths(const Bytes& right) {
  std::vector<Bytes> all{{}, right, right};
  all[1].pop_back();
  all[2].push_back(0);
  return all;
}

/// Figure 17: the lengths of R, of each FORS secret and path, and of each layer's WOTS+ signature
/// and path.
std::vector<std::size_t> signature_parts(const slh_dsa::Params& p) {
  std::vector<std::size_t> parts{p.n};
  for (std::uint32_t i = 0; i < p.k; ++i) {
    parts.insert(parts.end(), {p.n, p.a * p.n});
  }
  for (std::uint32_t layer = 0; layer < p.d; ++layer) {
    parts.insert(parts.end(), {(2 * p.n + 3) * p.n, p.h / p.d * p.n});
  }
  return parts;
}

void expect_every_part_to_matter(const std::string& family, const slh_dsa::Params& p) {
  SCOPED_TRACE(family + std::string(p.name));
  const Signed s(family + std::string(p.name));
  ASSERT_TRUE(s.accepts(s.public_key, s.message, s.context, s.signature));
  std::size_t start = 0;
  for (const std::size_t length : signature_parts(p)) {
    for (const std::size_t at : {start, start + length - 1}) {
      EXPECT_FALSE(
          s.scheme->verify(s.public_key, s.message, s.context, with_bit_flipped(s.signature, at)))
          << "signature byte " << at;
    }
    start += length;
  }
  EXPECT_EQ(start, s.signature.size());
  for (const std::size_t at : {std::size_t{0}, p.n - 1, p.n, 2 * p.n - 1}) {
    EXPECT_FALSE(s.accepts(with_bit_flipped(s.public_key, at), s.message, s.context, s.signature))
        << "key byte " << at;
  }
  EXPECT_FALSE(s.accepts(s.public_key, with_bit_flipped(s.message, 39), s.context, s.signature));
  EXPECT_FALSE(s.accepts(s.public_key, s.message, with_bit_flipped(s.context, 4), s.signature));
}

TEST(SlhDsa, AFlippedBitInAnyPartIsRejected) {
  expect_every_part_to_matter("SLH-DSA-SHAKE-", slh_dsa::kParams[1]);
  for (const slh_dsa::Params& p : slh_dsa::kParams) {
    if (p.name.ends_with('f')) {
      expect_every_part_to_matter("SLH-DSA-SHA2-", p);
    }
  }
}

TEST(SlhDsa, OnlyTheStandardsNamesAreKnown) {
  for (const char* name : {"", "128f", "SLH-DSA-128f", "SLH-DSA-SHA2-", "SLH-DSA-SHA2-128",
                           "SLH-DSA-SHA2-128F", "SLH-DSA-SHA3-128f", "SLH-DSA-SHA2-1128f"}) {
    EXPECT_EQ(make_slh_dsa(name, {}), nullptr) << name;
  }
}

/// The checks of arguments are the same code for every set, so the quickest one stands for all.
class SlhDsaArguments : public ::testing::Test, protected Signed {
 protected:
  SlhDsaArguments() : Signed("SLH-DSA-SHA2-128f") {}

  void expect_keygen_refuses(ByteView from, Bytes public_out, Bytes secret_out, const char* cause) {
    EXPECT_THAT([&] { scheme->keygen(from, public_out, secret_out); },
                ThrowsMessage<InputError>(HasSubstr(cause)));
  }

  void expect_sign_refuses(ByteView key, ByteView domain, ByteView opt_rand, std::size_t room,
                           const char* cause) {
    Bytes out(room);
    EXPECT_THAT([&] { return scheme->sign(key, message, domain, opt_rand, out); },
                ThrowsMessage<InputError>(HasSubstr(cause)));
    EXPECT_EQ(out, Bytes(room)) << "part of a signature was left behind";
  }
};

TEST_F(SlhDsaArguments, KeygenRefusesEveryWrongLength) {
  for (const Bytes& wrong : wrong_lengths(seed)) {
    expect_keygen_refuses(wrong, public_key, secret_key, "seed has");
  }
  for (const Bytes& wrong : wrong_lengths(public_key)) {
    expect_keygen_refuses(seed, wrong, secret_key, "public key has");
  }
  for (const Bytes& wrong : wrong_lengths(secret_key)) {
    expect_keygen_refuses(seed, public_key, wrong, "secret key has");
  }
}

TEST_F(SlhDsaArguments, SignRefusesEveryWrongLength) {
  for (const Bytes& wrong : wrong_lengths(secret_key)) {
    expect_sign_refuses(wrong, context, randomness, signature.size(), "secret key has");
  }
  for (const Bytes& wrong : wrong_lengths(randomness)) {
    expect_sign_refuses(secret_key, context, wrong, signature.size(), "randomness has");
  }
  expect_sign_refuses(secret_key, context, randomness, 0, "buffer has 0 bytes");
  expect_sign_refuses(secret_key, context, randomness, 17087, "at least 17088");
  expect_sign_refuses(secret_key, Bytes(256), randomness, signature.size(), "context has 256");
}

TEST_F(SlhDsaArguments, SignRefusesAKeyWhoseRootIsNotItsOwn) {
  for (const std::size_t at : {0U, 32U, 63U}) {  // SK.seed, PK.seed and PK.root.
    expect_sign_refuses(with_bit_flipped(secret_key, at), context, randomness, signature.size(),
                        "damaged");
  }
}

TEST_F(SlhDsaArguments, SignLeavesTheRestOfALargerBufferAlone) {
  Bytes out(signature.size() + 1, 0xaa);
  EXPECT_EQ(scheme->sign(secret_key, message, context, randomness, out), signature.size());
  signature.push_back(0xaa);
  EXPECT_EQ(out, signature);
}

TEST_F(SlhDsaArguments, VerifyRejectsEveryWrongLength) {
  for (const Bytes& wrong : wrong_lengths(public_key)) {
    EXPECT_FALSE(accepts(wrong, message, context, signature));
    EXPECT_EQ(scheme->prepare(wrong), nullptr);
  }
  for (const Bytes& wrong : wrong_lengths(signature)) {
    EXPECT_FALSE(accepts(public_key, message, context, wrong));
  }
}

TEST_F(SlhDsaArguments, TheContextDoesNotRunIntoTheMessage) {
  const Bytes body = rng.bytes(300);
  const auto accepts_cut_at = [&](std::size_t cut) {
    return accepts(public_key, ByteView(body).subspan(cut), ByteView(body).first(cut), signature);
  };
  sign(body, {});
  EXPECT_TRUE(accepts_cut_at(0));
  EXPECT_FALSE(accepts_cut_at(1));
  // The length 256 would wrap to 0 in its one byte, and give the very string that was signed.
  EXPECT_FALSE(accepts_cut_at(256));

  sign(ByteView(body).subspan(255), ByteView(body).first(255));
  EXPECT_TRUE(accepts_cut_at(255));
  EXPECT_FALSE(accepts_cut_at(254));
}

TEST_F(SlhDsaArguments, APreparedKeyOutlivesItsSchemeAndItsBytes) {
  const auto prepared = scheme->prepare(public_key);
  scheme.reset();
  std::ranges::fill(public_key, 0);
  EXPECT_TRUE(prepared->verify(message, context, signature));
}

}  // namespace
}  // namespace pqledger::crypto
