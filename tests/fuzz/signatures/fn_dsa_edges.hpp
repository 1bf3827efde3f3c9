#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "fn_dsa/params.hpp"
#include "fuzz/signatures/sample.hpp"
#include "keccak/keccak.hpp"

namespace pqledger::testing {

/// Any pair (s1, s2) is a signature under the key h = (c - s1) / s2. Sections and algorithms are
/// those of Falcon 1.2.
class FnDsaEdgeMaker final : public Edges {
 public:
  using Format = crypto::fn_dsa::Format;

  FnDsaEdgeMaker(const crypto::fn_dsa::Params& params, Format format)
      : p_(params), format_(format) {}

  /// s2 is k X^j, or k times the sum of all powers of X, and s1 brings the squared norm to within
  /// one of the bound.
  [[nodiscard]] Sample craft(Rng& rng) override {
    const bool dense = rng.below(3) == 0;
    constexpr std::array kSparse{1, 127, 128, 1920, 2047, 2047, 2048};
    constexpr std::array kDense{1, 127, 128, 255, 256};
    const int size = dense ? kDense[rng.below(kDense.size())] : kSparse[rng.below(kSparse.size())];
    const int k = rng.below(2) == 0 ? size : -size;
    const std::size_t j = some_place(rng, p_.n());
    Poly s2(p_.n(), dense ? k : 0);
    s2[j] = k;
    const auto excess = static_cast<std::int64_t>(rng.below(3)) - 1;
    const std::int64_t s2_norm = std::int64_t{k} * k * (dense ? std::ssize(s2) : 1);
    const Poly s1 =
        with_norm(static_cast<std::int64_t>(p_.max_squared_norm) + excess - s2_norm, rng);

    Sample sample{.message = rng.bytes(32), .signature = rng.bytes(kPrefix)};
    sample.origin = "norm near its bound";
    Poly rest = hash_to_point(ByteView(sample.signature).subspan(1), sample.message);
    std::ranges::transform(rest, s1, rest.begin(), std::minus{});
    sample.public_key = encode_key(dense ? over_dense(rest, k) : over_monomial(rest, k, j));

    const bool minus_zero = !dense && rng.below(8) == 0;
    const std::size_t signed_zero =
        minus_zero ? (j + 1 + some_place(rng, p_.n() - 1)) % p_.n() : p_.n();
    sample.signature[0] = static_cast<std::uint8_t>(header() + p_.log_n);
    const bool first_fits = format_ != Format::recoverable || append(sample.signature, s1, p_.n());
    const bool second_fits = append(sample.signature, s2, signed_zero);
    sample.verdict = excess <= 0 && size <= kLargest && !minus_zero && first_fits && second_fits;
    return sample;
  }

  void recode(Sample& sample, Rng& rng) const override {
    Bytes& signature = sample.signature;
    switch (rng.below(6)) {
      case 0:
        sample.origin = "padding removed";
        signature.resize(unpadded_size(signature));
        break;
      case 1:
        sample.origin = "padding added";
        signature.resize(p_.padded_signature_bytes + rng.below(3) - 1);
        break;
      case 2: {
        // The last one bit ends the last coefficient.
        sample.origin = "padding bit";
        const std::size_t last = unpadded_size(signature) - 1;
        signature[last + rng.below(signature.size() - last)] ^= 1U;
        sample.verdict = false;
        break;
      }
      case 3:
        sample.origin = "header";
        (rng.below(2) == 0 ? signature : sample.public_key)[0] ^= nonzero_byte(rng);
        break;
      default:
        add_modulus(sample, some_place(rng, p_.n()));
    }
  }

  static std::size_t unpadded_size(ByteView signature) {
    while (!signature.empty() && signature.back() == 0) {
      signature = signature.first(signature.size() - 1);
    }
    return signature.size();
  }

 private:
  using Poly = std::vector<int>;
  using Bits = std::vector<bool>;

  static constexpr int kModulus = crypto::fn_dsa::kQ;
  static constexpr int kLargest = 2047;
  static constexpr std::size_t kPrefix = 1 + crypto::fn_dsa::kNonceBytes;

  [[nodiscard]] unsigned header() const { return format_ == Format::recoverable ? 0x70 : 0x30; }

  static void put(Bits& bits, int value, int width) {
    while (width-- > 0) {
      bits.push_back(((value >> width) & 1) != 0);
    }
  }

  static void pack(Bytes& out, const Bits& bits) {
    const std::size_t start = out.size();
    out.resize(start + (bits.size() + 7) / 8);
    for (std::size_t i = 0; i < bits.size(); ++i) {
      out[start + i / 8] |= static_cast<std::uint8_t>(bits[i] ? 0x80U >> (i % 8) : 0);
    }
  }

  /// Algorithm 17 and the format's padding, with a minus sign on the zero at `signed_zero`. False
  /// if the result is too long.
  bool append(Bytes& out, const Poly& s, std::size_t signed_zero) const {
    Bits bits;
    for (std::size_t i = 0; i < s.size(); ++i) {
      put(bits, s[i] < 0 || i == signed_zero ? 1 : 0, 1);
      put(bits, std::abs(s[i]), 7);
      put(bits, 1, std::abs(s[i]) / 128 + 1);
    }
    const bool padded = format_ != Format::compressed;
    const std::size_t room =
        8 * ((padded ? p_.padded_signature_bytes : p_.max_signature_bytes) - kPrefix);
    bits.resize(std::max(bits.size(), padded ? room : 0));
    pack(out, bits);
    return bits.size() <= room;
  }

  /// Section 3.11.4.
  [[nodiscard]] Bytes encode_key(const Poly& h) const {
    Bits bits;
    for (const int x : h) {
      put(bits, (x % kModulus + kModulus) % kModulus, 14);
    }
    Bytes key{static_cast<std::uint8_t>(p_.log_n)};
    pack(key, bits);
    return key;
  }

  /// Adds q to the first coefficient of the key, from `start` on, whose 14 bits have room.
  void add_modulus(Sample& sample, std::size_t start) const {
    Bytes& key = sample.public_key;
    for (std::size_t step = 0; step < p_.n(); ++step) {
      const std::size_t first = 8 + 14 * ((start + step) % p_.n());
      unsigned value = 0;
      for (std::size_t bit = first; bit < first + 14; ++bit) {
        value = value << 1U | ((key[bit / 8] >> (7 - bit % 8)) & 1U);
      }
      if (value + kModulus < 1U << 14U) {
        const unsigned flips = value ^ (value + kModulus);
        for (std::size_t i = 0; i < 14; ++i) {
          key[(first + i) / 8] ^=
              static_cast<std::uint8_t>(((flips >> (13 - i)) & 1U) << (7 - (first + i) % 8));
        }
        sample.origin = "key not reduced";
        sample.verdict = false;
        return;
      }
    }
  }

  /// Algorithm 3.
  [[nodiscard]] Poly hash_to_point(ByteView nonce, ByteView message) const {
    crypto::Shake256 shake({});
    shake.absorb(nonce).absorb(message);
    Poly c;
    while (c.size() < p_.n()) {
      std::array<std::uint8_t, 2> bytes{};
      shake.squeeze(bytes);
      if (const int t = 256 * bytes[0] + bytes[1]; t < 5 * kModulus) {
        c.push_back(t % kModulus);
      }
    }
    return c;
  }

  /// A few large coefficients whose squares add up to `norm`.
  [[nodiscard]] Poly with_norm(std::int64_t norm, Rng& rng) const {
    const int most = format_ == Format::recoverable ? kLargest : kModulus / 2;
    Poly s(p_.n());
    for (std::size_t i = some_place(rng, p_.n()); norm > 0; i = (i + 37) % p_.n()) {
      const int size = std::min(most, static_cast<int>(std::sqrt(static_cast<double>(norm))));
      s[i] = rng.below(2) == 0 ? size : -size;
      norm -= size * size;
    }
    return s;
  }

  static int inverse(int k) {
    int x = 1;
    while ((x * k - 1) % kModulus != 0) {
      ++x;
    }
    return x;
  }

  /// a / (k X^j), modulo X^n + 1.
  static Poly over_monomial(const Poly& a, int k, std::size_t j) {
    const int scale = inverse(k);
    Poly h(a.size());
    for (std::size_t i = 0; i < a.size(); ++i) {
      h[i] = a[(i + j) % a.size()] * (i + j < a.size() ? scale : -scale);
    }
    return h;
  }

  /// The sum of all powers of X, times 1 - X, is 2.
  static Poly over_dense(const Poly& a, int k) {
    const int scale = inverse(2 * k);
    Poly h(a.size());
    for (std::size_t i = 0; i < a.size(); ++i) {
      h[i] = (a[i] - (i == 0 ? -a.back() : a[i - 1])) * scale;
    }
    return h;
  }

  crypto::fn_dsa::Params p_;
  Format format_;
};

}  // namespace pqledger::testing
