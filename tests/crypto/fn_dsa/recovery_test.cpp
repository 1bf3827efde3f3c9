#include <algorithm>
#include <optional>
#include <tuple>

#include "crypto/fn_dsa/fixtures.hpp"
#include "keccak/keccak.hpp"
#include "pqledger/error.hpp"
#include "support/backends.hpp"

namespace pqledger::crypto::fn_dsa {
namespace {

class FnDsaRecovery : public LevelTest {
 protected:
  /// Key generation is slow under the sanitizers, so the tests share one pair a level.
  static const EncodedKeys& keys_of(const Level& level) {
    static std::map<std::size_t, EncodedKeys> made;
    if (!made.contains(level.n)) {
      made[level.n] = make_keys(*level.keyrec(), Bytes(48, 7));
    }
    return made[level.n];
  }

  /// Algorithm 18, a bit at a time, on a well-formed field.
  [[nodiscard]] Poly read_field(ByteView signature, std::size_t index) const {
    std::size_t at = 8 * (41 + index * field_bytes);
    const auto bit = [&] {
      const int value = signature[at / 8] >> (7 - at % 8) & 1;
      ++at;
      return value;
    };
    Poly s(n);
    for (std::int16_t& x : s) {
      const int sign = 1 - 2 * bit();
      int magnitude = 0;
      for (int i = 0; i < 7; ++i) {
        magnitude = 2 * magnitude + bit();
      }
      while (bit() == 0) {
        magnitude += 128;
      }
      x = static_cast<std::int16_t>(sign * magnitude);
    }
    return s;
  }

  /// Algorithm 3, a word at a time.
  [[nodiscard]] Poly point_of(ByteView signature) const {
    Shake256 shake({});
    shake.absorb(signature.subspan(1, 40)).absorb(message);
    Poly c(n);
    for (std::size_t i = 0; i < n;) {
      std::array<std::uint8_t, 2> bytes{};
      shake.squeeze(bytes);
      const int word = 256 * bytes[0] + bytes[1];
      if (word < 61445) {
        c[i++] = static_cast<std::int16_t>(word % 12289);
      }
    }
    return c;
  }

  [[nodiscard]] Bytes assemble(const std::string& s1_bits, const std::string& s2_bits) const {
    Bytes signature(41, n == 512 ? 0x79 : 0x7A);
    for (const std::string& bits : {s1_bits, s2_bits}) {
      Bytes field = bytes_of_bits(bits);
      EXPECT_LE(field.size(), field_bytes);
      field.resize(field_bytes);
      signature.insert(signature.end(), field.begin(), field.end());
    }
    return signature;
  }

  [[nodiscard]] Bytes assemble(const Poly& s1, const Poly& s2) const {
    return assemble(compressed_bits(s1), compressed_bits(s2));
  }

  /// What every back end recovers.
  [[nodiscard]] std::optional<Bytes> recovered(ByteView signature, ByteView text) const {
    std::vector<std::optional<Bytes>> results;
    for (const Backend backend : {Backend{}, Backend::best()}) {
      Bytes key(keys.public_key.size());
      const bool found = level.keyrec(backend)->recover(text, {}, signature, key);
      EXPECT_TRUE(found || key == Bytes(key.size()));
      results.push_back(found ? std::optional(key) : std::nullopt);
    }
    EXPECT_EQ(results[0], results[1]);
    return results[0];
  }

  void expect_equation_holds(ByteView signature, ByteView public_key) const {
    const Poly s1 = read_field(signature, 0);
    const Poly h = decode_public_key(level.params, public_key, {}).value();
    const auto product = plain_product(read_field(signature, 1), h);
    const Poly c = point_of(signature);
    for (std::size_t i = 0; i < n; ++i) {
      ASSERT_EQ(centred(s1[i] + product[i]), centred(c[i])) << i;
    }
  }

  [[nodiscard]] Bytes fresh_signature() {
    return make_signature(*scheme, keys.secret_key, message, rng.bytes(88));
  }

  const std::size_t field_bytes = level.padded_bytes - 41;
  const std::unique_ptr<Scheme> scheme = level.keyrec();
  const EncodedKeys& keys = keys_of(level);
  const Bytes message = rng.bytes(33);
};

TEST_P(FnDsaRecovery, SignatureSolvesTheEquationAndConvertsToAnOrdinaryOne) {
  const Bytes signature = fresh_signature();
  ASSERT_EQ(signature.size(), n == 512 ? 1291 : 2519);
  expect_equation_holds(signature, keys.public_key);
  EXPECT_LE(sum_of_squares(read_field(signature, 0)) + sum_of_squares(read_field(signature, 1)),
            level.bound);
  EXPECT_EQ(recovered(signature, message), keys.public_key);
  EXPECT_TRUE(scheme->verify(keys.public_key, message, {}, signature));
  EXPECT_TRUE(scheme->prepare(keys.public_key)->verify(message, {}, signature));
  EXPECT_FALSE(level.compressed()->verify(keys.public_key, message, {}, signature));

  Bytes ordinary = signature;
  ordinary.erase(ordinary.begin() + 41, ordinary.end() - static_cast<std::ptrdiff_t>(field_bytes));
  ordinary[0] = n == 512 ? 0x39 : 0x3A;
  EXPECT_TRUE(level.padded()->verify(keys.public_key, message, {}, ordinary));
  EXPECT_FALSE(scheme->verify(keys.public_key, message, {}, ordinary));
}

TEST_P(FnDsaRecovery, EverySetAndBackEndGivesTheSameForm) {
  const Bytes randomness = rng.bytes(88);
  const Bytes expected = make_signature(*scheme, keys.secret_key, message, randomness);
  const ByteView plain_key = ByteView(keys.secret_key).first(keys.secret_key.size() - 64);
  for (const Backend backend : testing::usable_backends()) {
    EXPECT_EQ(make_signature(*level.keyrec(backend), keys.secret_key, message, randomness),
              expected);
  }
  for (const auto& other : {level.compressed(), level.padded()}) {
    Bytes out(other->lengths().recoverable_signature, 0xFF);
    EXPECT_EQ(other->sign_recoverable(plain_key, message, {}, randomness, out), expected.size());
    EXPECT_EQ(out, expected);
    Bytes key(keys.public_key.size());
    EXPECT_TRUE(other->recover(message, {}, out, key));
    EXPECT_EQ(key, keys.public_key);
    out.pop_back();
    EXPECT_THROW(std::ignore = other->sign_recoverable(plain_key, message, {}, randomness, out),
                 InputError);
    key.pop_back();
    EXPECT_THROW(std::ignore = other->recover(message, {}, expected, key), InputError);
  }
}

// The first sample is the ordinary signature's, so a different s2 shows that the signer tried
// again.
TEST_P(FnDsaRecovery, SignerTriesAgainUntilTheKeyCanBeRecovered) {
  const ByteView plain_key = ByteView(keys.secret_key).first(keys.secret_key.size() - 64);
  for (int i = 0; i < 200; ++i) {
    const Bytes randomness = rng.bytes(88);
    const Bytes signature = make_signature(*scheme, keys.secret_key, message, randomness);
    ASSERT_TRUE(scheme->verify(keys.public_key, message, {}, signature));
    const Bytes ordinary = make_signature(*level.padded(), plain_key, message, randomness);
    if (read_field(ordinary, 0) != read_field(signature, 1)) {
      return;
    }
  }
  FAIL() << "one s2 in 25 or so is not invertible";
}

TEST_P(FnDsaRecovery, AnyChangeGivesNoKeyOrAnotherKey) {
  const Bytes signature = fresh_signature();
  const auto other = recovered(signature, {});
  ASSERT_TRUE(other);
  EXPECT_NE(other, keys.public_key);
  EXPECT_FALSE(scheme->verify(keys.public_key, {}, {}, signature));
  EXPECT_FALSE(scheme->prepare(keys.public_key)->verify({}, {}, signature));
  EXPECT_FALSE(scheme->verify(keys.public_key, message, Bytes{0}, signature));
  for (std::size_t i = 0; i < signature.size(); i += 1 + rng.below(40)) {
    Bytes changed = signature;
    changed[i] ^= 1U << rng.below(8);
    ASSERT_NE(recovered(changed, message), keys.public_key) << i;
  }
  for (const int change : {-1, 1}) {
    Bytes resized = signature;
    resized.resize(signature.size() + change);
    EXPECT_EQ(recovered(resized, message), std::nullopt);
    resized = keys.public_key;
    resized.resize(resized.size() + change);
    EXPECT_FALSE(scheme->verify(resized, message, {}, signature));
    EXPECT_EQ(scheme->prepare(resized), nullptr);
  }
  EXPECT_EQ(recovered({}, message), std::nullopt);
}

TEST_P(FnDsaRecovery, EachHalfHasOneEncoding) {
  Poly s(n);
  s[0] = 200;  // A constant is invertible, and this one leaves spare bits in the last byte.
  const std::string good = compressed_bits(s);
  ASSERT_TRUE(recovered(assemble(good, good), message));
  std::string minus_zero = good;
  minus_zero[10] = '1';
  const std::string last_bit = good + std::string(8 * field_bytes - good.size() - 1, '0') + "1";
  for (const std::string& bad : {minus_zero, good + "1", good + "00000001", last_bit}) {
    EXPECT_EQ(recovered(assemble(bad, good), message), std::nullopt);
    EXPECT_EQ(recovered(assemble(good, bad), message), std::nullopt);
  }
}

TEST_P(FnDsaRecovery, NormBoundIsExactAndAnyShortPairYieldsSomeKey) {
  Poly s2(n);
  s2[3] = 2000;
  Poly s1(n);
  std::int64_t rest = level.bound - sum_of_squares(s2);
  for (std::size_t i = 0; rest > 0; ++i) {
    s1[i] = static_cast<std::int16_t>(std::min(std::sqrt(static_cast<double>(rest)), 2047.0));
    rest -= s1[i] * s1[i];
  }
  const Bytes at_bound = assemble(s1, s2);
  expect_equation_holds(at_bound, recovered(at_bound, message).value());
  s1[n - 1] = 1;
  EXPECT_EQ(recovered(assemble(s1, s2), message), std::nullopt);
}

TEST_P(FnDsaRecovery, RefusesAShortS2ThatIsNotInvertible) {
  // 1479^2 = -1 modulo q, so this vanishes at half of the roots of x^n + 1.
  Poly s2(n);
  s2[0] = 1479;
  s2[n / 2] = 1;
  EXPECT_EQ(recovered(assemble(Poly(n), s2), message), std::nullopt);
  EXPECT_EQ(recovered(assemble(Poly(n), Poly(n)), message), std::nullopt);
  s2[0] = 1478;
  EXPECT_TRUE(recovered(assemble(Poly(n), s2), message));
}

TEST_P(FnDsaRecovery, SecretKeyEndsWithTheHashOfItsPublicKey) {
  Bytes hash(64);
  Shake256({}).absorb(keys.public_key).squeeze(hash);
  EXPECT_TRUE(std::ranges::equal(ByteView(keys.secret_key).last(64), hash));
  Bytes changed = keys.secret_key;
  changed.back() ^= 1;
  EXPECT_THROW(make_signature(*scheme, changed, message, Bytes(88)), InputError);
  changed.resize(changed.size() - 64);
  EXPECT_THROW(make_signature(*scheme, changed, message, Bytes(88)), InputError);
}

INSTANTIATE_TEST_SUITE_P(, FnDsaRecovery, ::testing::ValuesIn(kLevels), level_name);

}  // namespace
}  // namespace pqledger::crypto::fn_dsa
