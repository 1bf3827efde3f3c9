#include "ml_dsa/kernels.hpp"

#include <algorithm>
#include <vector>

#include "crypto/ml_dsa/fixture.hpp"
#include "crypto/ml_dsa/standard.hpp"
#include "ml_dsa/bit_packing.hpp"

// Every back end's kernels are held to the standard. Where a kernel may choose among
// representatives, it must also choose as its portable twin does.

namespace pqledger::crypto::ml_dsa {
namespace {

namespace fips204 = testing::fips204;
using fips204::Coefficients;

template <typename P = Poly>
P tabulate(const auto& function) {
  P poly;
  for (std::size_t i = 0; i < kN; ++i) {
    poly[i] = static_cast<std::int32_t>(function(i));
  }
  return poly;
}

/// Constant, alternating in runs of every length, and random, all within [-limit, limit].
template <typename P>
std::vector<P> extreme_polys(std::int32_t limit) {
  Rng rng(3);
  std::vector<P> polys;
  for (const std::int32_t value : {limit, -limit}) {
    for (std::size_t run = 1; run <= kN; run *= 2) {
      polys.push_back(tabulate<P>([&](std::size_t i) { return (i & run) == 0 ? value : -value; }));
    }
    polys.push_back(tabulate<P>([&](std::size_t) { return rng.below(2) == 0 ? value : -value; }));
    polys.push_back(tabulate<P>([&](std::size_t) { return rng.below(2 * limit + 1) - limit; }));
  }
  return polys;
}

TEST(MlDsaKernels, NttEvaluatesAtTheRoots) {
  for (const Poly& in : extreme_polys<Poly>(kQ - 1)) {
    NttPoly twin;
    kPortableKernels.ntt(twin, in);
    ASSERT_LT(std::ranges::max(twin), 11 * kQ);
    ASSERT_GT(std::ranges::min(twin), -11 * kQ);
    ASSERT_EQ(tabulate<Coefficients>([&](std::size_t i) { return fips204::mod(twin[i]); }),
              fips204::ntt(in));
    for (const Backend backend : testing::ml_dsa_backends()) {
      NttPoly out;
      kernels_for(backend).ntt(out, in);
      ASSERT_EQ(out, twin) << backend.name();
    }
  }
}

TEST(MlDsaKernels, InverseNttInterpolatesAndScales) {
  for (const NttPoly& in : extreme_polys<NttPoly>(kQ - 1)) {
    const Coefficients plain = fips204::inverse_ntt(in);
    const Poly expected =
        tabulate([&](std::size_t i) { return fips204::mod_centred(std::int64_t{plain[i]} << 32); });
    for (const Backend backend : testing::ml_dsa_backends()) {
      Poly out;
      kernels_for(backend).inverse_ntt(out, in);
      ASSERT_EQ(out, expected) << backend.name();
    }
  }
}

TEST(MlDsaKernels, DotHoldsTheLargestSumThatVerificationMakes) {
  for (const NttPoly& large : extreme_polys<NttPoly>(11 * kQ - 1)) {
    std::vector<NttPoly> a(8, tabulate<NttPoly>([](std::size_t) { return kQ - 1; }));
    a.back().fill(11 * kQ - 1);
    const std::vector<NttPoly> b(8, large);
    NttPoly twin;
    kPortableKernels.dot(twin, a, b);
    for (std::size_t i = 0; i < kN; ++i) {
      ASSERT_LT(std::abs(twin[i]), kQ);
      ASSERT_EQ(fips204::mod(std::int64_t{twin[i]} << 32),
                fips204::mod(std::int64_t{large[i]} * -8));  // each of the eight a is -1 mod q
    }
    for (const Backend backend : testing::ml_dsa_backends()) {
      NttPoly out;
      kernels_for(backend).dot(out, a, b);
      ASSERT_EQ(out, twin) << backend.name();
    }
  }
}

TEST(MlDsaKernels, NormSeesEveryPlaceAndBothSigns) {
  for (const Backend backend : testing::ml_dsa_backends()) {
    for (std::size_t at = 0; at < 2 * kN; ++at) {
      Poly poly = tabulate([](std::size_t) { return kQ - 2; });
      poly[at / 2] = at % 2 == 0 ? kQ - 1 : 1 - kQ;
      ASSERT_EQ(kernels_for(backend).norm(poly), kQ - 1) << backend.name();
    }
  }
}

/// Checks the four rounding kernels on `r`, with every hint set and with a random half of them.
void check_rounding(const Poly& r, std::int32_t gamma2, Rng& rng) {
  static const std::vector<Backend> backends = testing::ml_dsa_backends();
  Hint all;
  all.fill(0xff);
  Hint some;
  rng.fill(some);
  Poly high;
  Poly low;
  Poly all_used;
  Poly some_used;
  for (std::size_t i = 0; i < kN; ++i) {
    std::tie(high[i], low[i]) = fips204::decompose(r[i], gamma2);
    all_used[i] = fips204::use_hint(true, r[i], gamma2);
    some_used[i] = ((some[i / 8] >> (i % 8)) & 1) != 0 ? all_used[i] : high[i];
  }
  const Rounding rounding(gamma2);
  for (const Backend backend : backends) {
    const Kernels& kernels = kernels_for(backend);
    Poly out;
    kernels.high_bits(out, r, rounding);
    ASSERT_EQ(out, high);
    kernels.low_bits(out, r, rounding);
    ASSERT_EQ(out, low);
    kernels.use_hint(out, all, r, rounding);
    ASSERT_EQ(out, all_used);
    kernels.use_hint(out, some, r, rounding);
    ASSERT_EQ(out, some_used);
  }
}

TEST(MlDsaKernels, DecomposeAndUseHintMatchTheStandardOverTheWholeField) {
  Rng rng(4);
  for (const std::int32_t gamma2 : {95232, 261888}) {
    for (std::int32_t start = 0; start < kQ && !HasFailure(); start += 256) {
      // Every residue once. Half of them, at random, come as their negative representative.
      const auto shift = static_cast<std::int32_t>(rng.below(2)) * kQ;
      check_rounding(tabulate([&](std::size_t i) {
                       return (std::min(start + static_cast<std::int32_t>(i), kQ - 1) - shift) % kQ;
                     }),
                     gamma2, rng);
    }
    // The corners are at the multiples of gamma2; here they come with both signs.
    for (std::int32_t corner = 1 - kQ; corner < kQ; corner += gamma2) {
      check_rounding(tabulate([&](std::size_t i) {
                       return (corner + static_cast<std::int32_t>(i) - 128) % kQ;
                     }),
                     gamma2, rng);
    }
  }
}

TEST(MlDsaKernels, MakeHintMarksWhereTheHighBitsChange) {
  for (const std::int32_t gamma2 : {95232, 261888}) {
    for (std::int32_t corner = 1 - kQ; corner < kQ; corner += gamma2) {
      const Poly r =
          tabulate([&](std::size_t i) { return (corner + static_cast<int>(i % 16) - 8) % kQ; });
      const Poly moved =
          tabulate([&](std::size_t i) { return (corner + static_cast<int>(i / 16) - 8) % kQ; });
      Hint expected{};
      std::size_t ones = 0;
      for (std::size_t i = 0; i < kN; ++i) {
        if (fips204::decompose(r[i], gamma2).first != fips204::decompose(moved[i], gamma2).first) {
          expected[i / 8] |= 1U << (i % 8);
          ++ones;
        }
      }
      for (const Backend backend : testing::ml_dsa_backends()) {
        Hint hint;
        ASSERT_EQ(kernels_for(backend).make_hint(hint, r, moved, Rounding(gamma2)), ones);
        ASSERT_EQ(hint, expected);
      }
    }
  }
}

TEST(MlDsaKernels, Power2RoundMatchesTheStandardAtEveryCorner) {
  for (std::int32_t corner = 1 - kQ; corner < kQ; corner += 4096) {
    for (const std::int32_t offset : {-2, -1, 0, 1}) {
      const std::int32_t r = (corner + offset) % kQ;
      ASSERT_EQ(std::pair(power2round(r).high, power2round(r).low), fips204::power2round(r)) << r;
    }
  }
}

void check_packing(const Poly& values, unsigned bits) {
  Bytes expected;
  fips204::simple_bit_pack(expected, values, bits);
  Bytes packed(expected.size());  // with no spare capacity, so a sanitizer sees any overrun
  simple_bit_pack(packed, values);
  ASSERT_EQ(packed, expected);
  for (const Backend backend : testing::ml_dsa_backends()) {
    Poly out;
    kernels_for(backend).bit_unpack(out, packed, 5);
    ASSERT_EQ(out, tabulate([&](std::size_t i) { return 5 - values[i]; }));
    Bytes repacked(expected.size());
    kernels_for(backend).bit_pack(repacked, out, 5);
    ASSERT_EQ(repacked, expected) << backend.name();
    if (bits == 4 || bits == 6) {
      Bytes w1(expected.size());
      kernels_for(backend).pack_w1(w1, values);
      ASSERT_EQ(w1, expected);
    }
  }
}

TEST(MlDsaKernels, PackingMatchesTheStandardAtEveryWidth) {
  Rng rng(5);
  for (const unsigned bits : {3U, 4U, 6U, 10U, 13U, 18U, 20U}) {
    SCOPED_TRACE(bits);
    const std::size_t most = (1U << bits) - 1;
    check_packing(tabulate([&](std::size_t) { return most; }), bits);
    check_packing(tabulate([&](std::size_t i) { return i % 2 * most; }), bits);
    check_packing(tabulate([&](std::size_t) { return rng.below(most + 1); }), bits);
  }
}

/// Runs `sample` on `block` from every starting count, and expects it to append `accepted`.
template <typename P>
void check_sampler(const Bytes& block, const std::vector<std::int32_t>& accepted,
                   const auto& sample) {
  std::array<std::uint64_t, 100> words{};
  for (std::size_t i = 0; i < block.size(); ++i) {
    words[i / 8 * 4] |= std::uint64_t{block[i]} << (i % 8 * 8);
  }
  for (std::size_t count = 0; count < kN; ++count) {
    std::vector<std::int32_t> expected(count);
    expected.insert(expected.end(), accepted.begin(), accepted.end());
    expected.resize(std::min(expected.size(), kN));
    for (const Backend backend : testing::ml_dsa_backends()) {
      P out{};
      ASSERT_EQ(sample(kernels_for(backend), out, count, StateView{words.data(), 4}),
                expected.size());
      ASSERT_TRUE(std::equal(expected.begin(), expected.end(), out.begin())) << backend.name();
    }
  }
}

TEST(MlDsaKernels, UniformSamplerKeepsQMinusOneAndRejectsQ) {
  Rng rng(6);
  for (const std::uint64_t rejects_in_16 : {0, 1, 2, 8, 16}) {
    Bytes block;
    std::vector<std::int32_t> accepted;
    while (block.size() < kShake128Rate) {
      const std::array<std::uint64_t, 4> choices{kQ - 1, rng.below(kQ), kQ, 0x7fffff};
      const std::uint64_t value = choices[(rng.below(16) < rejects_in_16 ? 2 : 0) + rng.below(2)];
      if (value < kQ) {
        accepted.push_back(static_cast<std::int32_t>(value));
      }
      const std::uint64_t with_ignored_bit = value | (rng.below(2) << 23U);
      for (const unsigned shift : {0U, 8U, 16U}) {
        block.push_back(static_cast<std::uint8_t>(with_ignored_bit >> shift));
      }
    }
    check_sampler<NttPoly>(block, accepted, [](const Kernels& kernels, auto&&... arguments) {
      return kernels.sample_uniform(arguments...);
    });
  }
}

TEST(MlDsaKernels, BoundedSamplerFollowsAlgorithm15) {
  Rng rng(7);
  for (const std::int32_t eta : {2, 4}) {
    for (const Bytes& block : {Bytes(136, 0xff), Bytes(136, 0x08), rng.bytes(136)}) {
      std::vector<std::int32_t> accepted;
      for (std::size_t i = 0; i < 2 * block.size(); ++i) {
        const int b = i % 2 == 0 ? block[i / 2] % 16 : block[i / 2] / 16;
        if (eta == 2 && b < 15) {
          accepted.push_back(2 - b % 5);
        } else if (eta == 4 && b < 9) {
          accepted.push_back(4 - b);
        }
      }
      check_sampler<Poly>(block, accepted, [&](const Kernels& kernels, auto&&... arguments) {
        return kernels.sample_bounded(arguments..., eta);
      });
    }
  }
}

}  // namespace
}  // namespace pqledger::crypto::ml_dsa
