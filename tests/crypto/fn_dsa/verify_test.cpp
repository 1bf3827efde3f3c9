#include <algorithm>

#include "crypto/fn_dsa/fixtures.hpp"
#include "fn_dsa/hash_to_point.hpp"
#include "fn_dsa/ring.hpp"
#include "fn_dsa/signature_codec.hpp"
#include "support/backends.hpp"

namespace pqledger::crypto::fn_dsa {
namespace {

/// Chooses s1 and s2 first and fits the public key h = (c - s1) / s2 to them, so that a signature
/// can be wrong in exactly one way.
class FnDsaVerify : public LevelTest {
 protected:
  void SetUp() override { fit_key(); }

  void fit_key() {
    // The last coefficient of s2 is left free, to make s2 invertible.
    while (!invert(ntt(s2, {}), {})) {
      ++s2[n - 1];
    }
    const Poly target = subtract(hash_to_point(nonce, message, n, {}), s1, {});
    h = inverse_ntt(multiply(ntt(target, {}), *invert(ntt(s2, {}), {}), {}), {});
    for (std::int16_t& x : h) {
      x = static_cast<std::int16_t>((x + kQ) % kQ);
    }
    public_key = encode(h);
  }

  /// Sets s1 so that the two halves have this squared norm, and fits the key.
  void fit_norm(std::int64_t total) {
    s1 = Poly(n);
    std::int64_t left = total - sum_of_squares(s2);
    for (std::size_t i = 0; left > 0; ++i) {
      const auto root = std::min<std::int64_t>(static_cast<std::int64_t>(std::sqrt(left)), kQ / 2);
      s1[n - 1 - i] = static_cast<std::int16_t>(i % 2 == 0 ? root : -root);
      left -= root * root;
    }
    fit_key();
    ASSERT_EQ(sum_of_squares(s1) + sum_of_squares(s2), total);
  }

  [[nodiscard]] Bytes encode(const Poly& key) const {
    return bytes_of_bits(bit_text(n == 512 ? 0x09 : 0x0A, 8) + fixed_width_bits(key, 14));
  }

  [[nodiscard]] Bytes signature(const std::string& bits) const {
    std::string prefix = bit_text(n == 512 ? 0x39 : 0x3A, 8);
    for (const std::uint8_t byte : nonce) {
      prefix += bit_text(byte, 8);
    }
    return bytes_of_bits(prefix + bits);
  }
  [[nodiscard]] Bytes signature() const { return signature(compressed_bits(s2)); }

  static Bytes resized(const Bytes& bytes, std::size_t length) {
    Bytes result(length);  // Exactly this long, so that the sanitizer sees any read beyond it.
    std::copy_n(bytes.begin(), std::min(length, bytes.size()), result.begin());
    return result;
  }

  /// The verdict, on which every back end and its prepared key must agree.
  [[nodiscard]] bool accepts(const Bytes& bytes, Format format = Format::compressed,
                             ByteView context = {}) const {
    std::vector<bool> verdicts;
    for (const Backend backend : testing::usable_backends()) {
      const auto scheme =
          format == Format::padded ? level.padded(backend) : level.compressed(backend);
      const auto prepared = scheme->prepare(public_key);
      verdicts.push_back(scheme->verify(public_key, message, context, bytes));
      verdicts.push_back(prepared && prepared->verify(message, context, bytes));
    }
    EXPECT_EQ(verdicts, std::vector<bool>(verdicts.size(), verdicts[0]));
    return verdicts[0];
  }

  Bytes nonce = rng.bytes(kNonceBytes);
  Bytes message = rng.bytes(33);
  Poly s1 = random_poly(rng, n, -100, 100);
  Poly s2 = random_poly(rng, n, -200, 200);
  Poly h{n};
  Bytes public_key;
};

TEST_P(FnDsaVerify, AcceptsTheBoundAndRejectsOneMore) {
  fit_norm(level.bound);
  EXPECT_TRUE(accepts(signature()));
  EXPECT_TRUE(accepts(resized(signature(), level.padded_bytes), Format::padded));
  fit_norm(level.bound + 1);
  EXPECT_FALSE(accepts(signature()));
  EXPECT_FALSE(accepts(resized(signature(), level.padded_bytes), Format::padded));
}

TEST_P(FnDsaVerify, RejectsNormsThatWouldWrapToSmallOnes) {
  constexpr std::int64_t kWrap = std::int64_t{1} << 32;
  for (const std::int64_t total :
       {kWrap / 2, kWrap, kWrap + level.bound, kWrap + sum_of_squares(s2), 4 * kWrap}) {
    fit_norm(total);
    EXPECT_FALSE(accepts(signature())) << total;
  }
}

TEST_P(FnDsaVerify, AcceptsTheLongestSignaturesWithinTheBound) {
  // 256 costs the fewest squares for 11 bits, and 384 for 12.
  s1 = Poly(n);
  std::ranges::fill(s2, 256);
  const std::int64_t spare = level.bound - sum_of_squares(s2) - 5000;
  std::fill_n(s2.begin(), spare / (384 * 384 - 256 * 256), -384);
  fit_key();
  EXPECT_TRUE(accepts(signature()));
  EXPECT_GT(signature().size(), level.padded_bytes);
  EXPECT_LE(signature().size(), level.compressed()->lengths().signature);
  EXPECT_FALSE(accepts(signature(), Format::padded));
}

TEST_P(FnDsaVerify, RejectsAnotherMessageNonceOrContext) {
  const Bytes good = signature();
  ASSERT_TRUE(accepts(good));
  EXPECT_FALSE(accepts(good, Format::compressed, Bytes{0}));
  nonce.back() ^= 1;
  EXPECT_FALSE(accepts(signature()));
  message.push_back(0);
  EXPECT_FALSE(accepts(good));
}

TEST_P(FnDsaVerify, RejectsCoefficientsBeyond2047) {
  for (const int value : {2047, -2047, 2048, -2048, 2176, 4096}) {
    s2[5] = static_cast<std::int16_t>(value);
    fit_key();
    ASSERT_LT(sum_of_squares(s1) + sum_of_squares(s2), level.bound);
    EXPECT_EQ(accepts(signature()), std::abs(value) <= 2047) << value;
  }
}

TEST_P(FnDsaVerify, RejectsMinusZero) {
  s2[0] = 0;
  fit_key();
  std::string bits = compressed_bits(s2);
  ASSERT_TRUE(accepts(signature(bits)));
  bits[0] = '1';
  EXPECT_FALSE(accepts(signature(bits)));
}

TEST_P(FnDsaVerify, RejectsEachSetPaddingBit) {
  while (compressed_bits(s2).size() % 8 != 1) {
    s2 = random_poly(rng, n, -200, 200);
    fit_key();
  }
  ASSERT_TRUE(accepts(signature()));
  for (std::size_t zeros = 0; zeros < 7; ++zeros) {
    const Bytes bad = signature(compressed_bits(s2) + std::string(zeros, '0') + "1");
    ASSERT_EQ(bad.size(), signature().size());
    EXPECT_FALSE(accepts(bad));
    EXPECT_FALSE(accepts(resized(bad, level.padded_bytes), Format::padded));
  }
}

TEST_P(FnDsaVerify, RejectsEachSetPaddingByte) {
  for (std::size_t i = signature().size(); i < level.padded_bytes; ++i) {
    Bytes bad = resized(signature(), level.padded_bytes);
    bad[i] = 1U << (i % 8);
    EXPECT_FALSE(accepts(bad)) << i;
    EXPECT_FALSE(accepts(bad, Format::padded)) << i;
  }
}

TEST_P(FnDsaVerify, TakesOnlyTheExactOrTheFullyPaddedLength) {
  const Bytes good = signature();
  ASSERT_LT(good.size() + 1, level.padded_bytes);
  const auto compressed = level.compressed()->prepare(public_key);
  const auto padded = level.padded()->prepare(public_key);
  for (std::size_t length = 0; length < 1600; ++length) {
    const Bytes bytes = resized(good, length);
    const bool full = length == level.padded_bytes;
    ASSERT_EQ(compressed->verify(message, {}, bytes), full || length == good.size()) << length;
    ASSERT_EQ(padded->verify(message, {}, bytes), full) << length;
  }
}

TEST_P(FnDsaVerify, RejectsEveryOtherHeaderByte) {
  const auto scheme = level.compressed();
  const Bytes good = signature();
  for (int change = 0; change < 256; ++change) {
    Bytes other_signature = good;
    Bytes other_key = public_key;
    other_signature[0] ^= change;
    other_key[0] ^= change;
    ASSERT_EQ(scheme->verify(public_key, message, {}, other_signature), change == 0);
    ASSERT_EQ(scheme->verify(other_key, message, {}, good), change == 0);
  }
}

TEST_P(FnDsaVerify, RejectsAnUnreducedPublicKey) {
  // Adding q leaves the residue alone, so only the range check can object.
  *std::ranges::min_element(h) += kQ;
  public_key = encode(h);
  EXPECT_FALSE(accepts(signature()));
  EXPECT_EQ(level.compressed()->prepare(public_key), nullptr);
}

TEST_P(FnDsaVerify, RejectsPublicKeysOfOtherLengths) {
  const Bytes good = public_key;
  for (const std::size_t length :
       {std::size_t{0}, std::size_t{1}, good.size() - 1, good.size() + 1}) {
    public_key = resized(good, length);
    EXPECT_FALSE(accepts(signature()));
    EXPECT_EQ(level.compressed()->prepare(public_key), nullptr);
  }
}

INSTANTIATE_TEST_SUITE_P(, FnDsaVerify, ::testing::ValuesIn(kLevels), level_name);

TEST(FnDsaCompression, MatchesAlgorithm17ForShortAndLongCodes) {
  Rng rng(3);
  for (int limit = 1; limit <= 2047; limit += 6) {
    const Poly s = random_poly(rng, 64, -limit, limit);
    const Bytes expected = bytes_of_bits(compressed_bits(s));
    Bytes out(expected.size());
    ASSERT_EQ(compress(s, out), expected.size());
    ASSERT_EQ(out, expected);
    ASSERT_FALSE(compress(s, MutableBytes(out).subspan(1)));

    for (const Backend backend : {Backend{}, Backend::best()}) {
      Poly back(s.size());
      ASSERT_EQ(decompress(expected, back, backend), expected.size());
      ASSERT_EQ(back, s);
      ASSERT_FALSE(decompress(ByteView(expected).first(expected.size() - 1), back, backend));
    }
  }
}

TEST(FnDsaCompression, RefusesToWriteACoefficientOutOfRange) {
  Poly s(32);
  s[31] = -2048;
  Bytes out(100);
  EXPECT_FALSE(compress(s, out));
}

TEST(FnDsaCompression, AcceptsNothingButCanonicalEncodings) {
  Rng rng(4);
  int accepted = 0;
  for (int trial = 0; trial < 3000; ++trial) {
    Poly s = random_poly(rng, 32, -700, 700);
    Bytes bytes = bytes_of_bits(compressed_bits(s));
    std::fill_n(&bytes[rng.below(bytes.size() - 2)], rng.below(4), 0);
    bytes[rng.below(bytes.size())] ^= 1U << rng.below(8);
    const auto length = decompress(bytes, s, {});
    ASSERT_EQ(decompress(bytes, s, Backend::best()), length);
    if (length) {
      Bytes canonical = bytes_of_bits(compressed_bits(s));
      ASSERT_EQ(canonical.size(), length);
      canonical.resize(bytes.size());
      ASSERT_EQ(bytes, canonical);
      ++accepted;
    }
  }
  EXPECT_GT(accepted, 300);
  EXPECT_LT(accepted, 2700);
}

TEST(FnDsaCompression, StopsAtTheEndOfTheLongestInput) {
  // 1024 codes of 24 bits would run far past any buffer.
  Poly s(1024);
  std::ranges::fill(s, 2047);
  EXPECT_FALSE(decompress(bytes_of_bits(compressed_bits(s)), s, {}));
  EXPECT_FALSE(decompress(Bytes(5000), s, {}));
  for (const std::uint8_t fill : {0x00, 0xFF}) {
    EXPECT_FALSE(decompress(Bytes(1462, fill), s, Backend::best()));
  }
}

TEST(FnDsaCompression, RejectsRunsThatAreShortModulo256) {
  for (const std::size_t index : {0, 17, 31}) {
    for (const std::size_t run : {15, 16, 255, 256, 257, 271, 512}) {
      Poly s(32);
      std::string bits = compressed_bits(s);
      bits.insert(9 * index + 8, run, '0');
      for (const Backend backend : {Backend{}, Backend::best()}) {
        EXPECT_EQ(decompress(bytes_of_bits(bits), s, backend).has_value(), run == 15) << run;
      }
    }
  }
}

}  // namespace
}  // namespace pqledger::crypto::fn_dsa
