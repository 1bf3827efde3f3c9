#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <map>
#include <memory>
#include <ostream>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "base/random.hpp"
#include "crypto/fn_dsa.hpp"
#include "fn_dsa/key_codec.hpp"
#include "fn_dsa/poly.hpp"

// Plain restatements of the specification, against which the fast code is tested.

namespace pqledger::crypto::fn_dsa {

/// Table 3.3, written out again so that a slip in `params` shows.
struct Level {
  Params params;
  std::size_t n;
  double sigma;
  std::int64_t bound;
  std::size_t padded_bytes;

  [[nodiscard]] std::unique_ptr<Scheme> compressed(Backend backend = Backend::best()) const {
    return make_fn_dsa("FN-DSA-" + std::to_string(n), backend);
  }
  [[nodiscard]] std::unique_ptr<Scheme> padded(Backend backend = Backend::best()) const {
    return make_fn_dsa("FN-DSA-padded-" + std::to_string(n), backend);
  }
  [[nodiscard]] std::unique_ptr<Scheme> keyrec(Backend backend = Backend::best()) const {
    return make_fn_dsa("FN-DSA-keyrec-" + std::to_string(n), backend);
  }
};

inline constexpr std::array kLevels{Level{kFalcon512, 512, 165.736617183, 34034726, 666},
                                    Level{kFalcon1024, 1024, 168.388571447, 70265242, 1280}};

class LevelTest : public ::testing::TestWithParam<Level> {
 protected:
  const Level level = GetParam();
  const std::size_t n = level.n;
  Rng rng{level.n};
};

inline std::string level_name(const ::testing::TestParamInfo<Level>& info) {
  return std::to_string(info.param.n);
}

inline std::ostream& operator<<(std::ostream& out, const Level& level) { return out << level.n; }

struct EncodedKeys {
  Bytes public_key;
  Bytes secret_key;
};

inline EncodedKeys make_keys(const Scheme& scheme, ByteView seed) {
  EncodedKeys keys{Bytes(scheme.lengths().public_key), Bytes(scheme.lengths().secret_key)};
  scheme.keygen(seed, keys.public_key, keys.secret_key);
  return keys;
}

inline Bytes make_signature(const Scheme& scheme, ByteView secret_key, ByteView message,
                            ByteView randomness) {
  Bytes signature(scheme.lengths().signature, 0xFF);
  signature.resize(scheme.sign(secret_key, message, {}, randomness, signature));
  return signature;
}

/// Coefficients uniform in [least, greatest].
inline Poly random_poly(Rng& rng, std::size_t n, int least, int greatest) {
  Poly a(n);
  for (std::int16_t& x : a) {
    x = static_cast<std::int16_t>(least + static_cast<int>(rng.below(greatest - least + 1)));
  }
  return a;
}

inline std::int16_t centred(std::int64_t x) {
  return static_cast<std::int16_t>((x % kQ + kQ + kQ / 2) % kQ - kQ / 2);
}

inline std::int64_t sum_of_squares(const Poly& a) {
  std::int64_t sum = 0;
  for (const std::int64_t x : a) {
    sum += x * x;
  }
  return sum;
}

/// The product in Z[x]/(x^n + 1), term by term.
inline std::vector<std::int64_t> plain_product(const Poly& a, const Poly& b) {
  const std::size_t n = a.size();
  std::vector<std::int64_t> product(2 * n);
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t j = 0; j < n; ++j) {
      product[i + j] += std::int64_t{a[i]} * b[j];
    }
  }
  for (std::size_t i = 0; i < n; ++i) {
    product[i] -= product[i + n];
  }
  product.resize(n);
  return product;
}

inline Poly plain_product_mod_q(const Poly& a, const Poly& b) {
  Poly product(a.size());
  std::ranges::transform(plain_product(a, b), product.begin(), centred);
  return product;
}

/// The low `width` bits of `value` as the characters 0 and 1, highest first.
inline std::string bit_text(int value, int width) {
  std::string bits;
  while (width-- > 0) {
    bits += (value >> width & 1) != 0 ? '1' : '0';
  }
  return bits;
}

/// Section 3.11.1.
inline Bytes bytes_of_bits(const std::string& bits) {
  Bytes bytes((bits.size() + 7) / 8);
  for (std::size_t i = 0; i < bits.size(); ++i) {
    bytes[i / 8] |= bits[i] == '1' ? 0x80 >> (i % 8) : 0;
  }
  return bytes;
}

inline std::string fixed_width_bits(const Poly& a, int width) {
  std::string bits;
  for (const int x : a) {
    bits += bit_text(x, width);
  }
  return bits;
}

/// Algorithm 17, lines 1 to 6.
inline std::string compressed_bits(const Poly& s) {
  std::string bits;
  for (const int x : s) {
    bits += (x < 0 ? "1" : "0") + bit_text(std::abs(x), 7);
    bits += std::string(std::abs(x) / 128, '0') + "1";
  }
  return bits;
}

/// The discrete Gaussian over the integers within 12 sigma of mu.
inline std::map<std::int64_t, double> discrete_gaussian(double mu, double sigma) {
  std::map<std::int64_t, double> density;
  double total = 0;
  for (auto z = std::llround(mu - 12 * sigma); z <= std::llround(mu + 12 * sigma); ++z) {
    density[z] = std::exp(-std::pow((static_cast<double>(z) - mu) / sigma, 2) / 2);
    total += density[z];
  }
  for (auto& [z, probability] : density) {
    probability /= total;
  }
  return density;
}

/// How far a statistic may lie from its mean, in standard errors. A sound sampler would fail one
/// such check in 150,000 seeds.
inline constexpr double kTolerance = 4.5;

/// A chi-square value as a standard normal one (Wilson and Hilferty 1931).
inline double chi_square_score(double statistic, double freedom) {
  const double variance = 2 / (9 * freedom);
  return (std::cbrt(statistic / freedom) - (1 - variance)) / std::sqrt(variance);
}

/// Pearson's test against the discrete Gaussian, as a standard normal score. Values expected fewer
/// than 10 times share one bin.
inline double gaussian_fit_score(const std::vector<std::int64_t>& samples, double mu,
                                 double sigma) {
  std::map<std::int64_t, double> counts;
  for (const std::int64_t z : samples) {
    ++counts[z];
  }
  const auto total = static_cast<double>(samples.size());
  double rare_seen = total;
  double rare_expected = total;
  double statistic = 0;
  double freedom = 0;
  for (const auto& [z, probability] : discrete_gaussian(mu, sigma)) {
    const double expected = probability * total;
    if (expected >= 10) {
      statistic += std::pow(counts[z] - expected, 2) / expected;
      rare_seen -= counts[z];
      rare_expected -= expected;
      ++freedom;
    }
  }
  statistic += std::pow(rare_seen - rare_expected, 2) / rare_expected;
  return chi_square_score(statistic, freedom);
}

}  // namespace pqledger::crypto::fn_dsa
