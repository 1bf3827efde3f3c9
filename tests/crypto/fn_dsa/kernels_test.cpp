#include "fn_dsa/kernels.hpp"

#include <algorithm>
#include <numeric>

#include "crypto/fn_dsa/fixtures.hpp"

namespace pqledger::crypto::fn_dsa {
namespace {

/// Each back end must meet the contract, and give the very values that the portable twin gives.
class FnDsaKernels : public ::testing::TestWithParam<bool> {
 protected:
  void SetUp() override {
    if (GetParam() && !Backend::best().avx2) {
      GTEST_SKIP() << "this CPU has no AVX2";
    }
  }

  /// Half of the values sit at an end of the range.
  std::vector<std::int16_t> at_limits(std::size_t count, int least, int greatest) {
    std::vector<std::int16_t> values(count);
    for (std::int16_t& x : values) {
      const int inside = least + static_cast<int>(rng.below(greatest - least + 1));
      x = static_cast<std::int16_t>(std::array{least, greatest, inside, inside}[rng.below(4)]);
    }
    return values;
  }

  static std::vector<std::int16_t> every_value() {
    std::vector<std::int16_t> values;
    for (int x = -32768; x <= 32767; ++x) {
      values.push_back(static_cast<std::int16_t>(x));
    }
    return values;
  }

  static constexpr std::int64_t kR = 65536;
  const Kernels& kernels = kernels_for({.avx2 = GetParam()});
  Rng rng{1};
};

TEST_P(FnDsaKernels, ForwardLayerTakesAnyValues) {
  for (const std::size_t root_count : {16, 64, 2048}) {
    const auto in = at_limits(4096, -32768, 32767);
    const auto roots = at_limits(root_count, -kQ / 2, kQ / 2);
    auto out = in;
    auto twin = in;
    kernels.forward_layer(in, roots, out);
    kPortableKernels.forward_layer(in, roots, twin);
    ASSERT_EQ(out, twin);
    for (std::size_t i = 0; i < 2048; ++i) {
      const int product = in[i + 2048] * roots[i % root_count];
      ASSERT_EQ(centred(out[2 * i] * kR), centred(in[i] * kR + product));
      ASSERT_EQ(centred(out[2 * i + 1] * kR), centred(in[i] * kR - product));
    }
  }
}

TEST_P(FnDsaKernels, InverseLayerStaysWithinItsBound) {
  for (const std::size_t root_count : {16, 64, 2048}) {
    const auto in = at_limits(4096, -kReducedBound, kReducedBound);
    const auto roots = at_limits(root_count, -kQ / 2, kQ / 2);
    auto out = in;
    auto twin = in;
    kernels.inverse_layer(in, roots, out);
    kPortableKernels.inverse_layer(in, roots, twin);
    ASSERT_EQ(out, twin);
    for (std::size_t i = 0; i < 2048; ++i) {
      const std::int64_t a = in[2 * i];
      const std::int64_t b = in[2 * i + 1];
      ASSERT_EQ(centred(out[i]), centred(a + b));
      ASSERT_EQ(centred(out[i + 2048] * kR), centred((a - b) * roots[i % root_count]));
      ASSERT_LE(std::max(std::abs(out[i]), std::abs(out[i + 2048])), kReducedBound);
    }
  }
}

TEST_P(FnDsaKernels, MultiplyTakesAnyValues) {
  const auto a = at_limits(4096, -32768, 32767);
  const auto b = at_limits(4096, -32768, 32767);
  auto out = a;
  auto twin = a;
  kernels.multiply(out, b);
  kPortableKernels.multiply(twin, b);
  ASSERT_EQ(out, twin);
  for (std::size_t i = 0; i < a.size(); ++i) {
    ASSERT_EQ(centred(out[i] * kR), centred(a[i] * b[i]));
  }
}

TEST_P(FnDsaKernels, ScaleBoundsEveryValue) {
  const auto in = every_value();
  for (const std::int16_t factor : std::array<std::int16_t, 3>{-kQ / 2, 1, kQ / 2}) {
    auto out = in;
    auto twin = in;
    kernels.scale(out, factor);
    kPortableKernels.scale(twin, factor);
    ASSERT_EQ(out, twin);
    for (std::size_t i = 0; i < in.size(); ++i) {
      ASSERT_EQ(centred(out[i] * kR), centred(in[i] * factor));
      ASSERT_LE(std::abs(out[i]), kProductBound);
    }
  }
}

TEST_P(FnDsaKernels, CentresEveryValue) {
  auto out = every_value();
  auto expected = out;
  std::ranges::transform(out, expected.begin(), centred);
  kernels.centre(out);
  EXPECT_EQ(out, expected);
}

TEST_P(FnDsaKernels, SquaredNormDoesNotOverflow) {
  EXPECT_EQ(kernels.squared_norm(std::vector<std::int16_t>(1024, -32768)), 1ULL << 40U);
  const Poly a = random_poly(rng, 1024, -32768, 32767);
  EXPECT_EQ(kernels.squared_norm(a), sum_of_squares(a));
}

TEST_P(FnDsaKernels, UnpacksResiduesAndFindsQAtEveryPosition) {
  const Poly good = random_poly(rng, 64, 0, kQ - 1);
  for (std::size_t i = 0; i < good.size(); ++i) {
    for (const int value : {0, kQ - 1, kQ, 16383}) {
      Poly in = good;
      in[i] = static_cast<std::int16_t>(value);
      Poly out(in.size());
      ASSERT_EQ(kernels.unpack_residues(bytes_of_bits(fixed_width_bits(in, 14)), out), value < kQ);
      ASSERT_EQ(out, in);
    }
  }
}

TEST_P(FnDsaKernels, KeepsExactlyTheWordsBelowFiveQ) {
  // Every word in order; then words on either side of the limit, in a count that leaves a tail.
  std::vector<int> words(65536);
  std::iota(words.begin(), words.end(), 0);
  for (int i = 0; i < 20'005; ++i) {
    words.push_back(61445 - 8 + static_cast<int>(rng.below(16)));
  }
  Bytes in;
  std::vector<std::int16_t> expected;
  for (const int word : words) {
    in.push_back(word / 256);
    in.push_back(word % 256);
    if (word < 61445) {
      expected.push_back(static_cast<std::int16_t>(word % kQ));
    }
  }
  std::vector<std::int16_t> out(words.size());
  out.resize(kernels.keep_uniform(in, out));
  EXPECT_EQ(out, expected);
}

TEST_P(FnDsaKernels, MarksHeadsAtEveryOffset) {
  const Bytes in = rng.bytes(1 + 1472);
  std::string bits;
  for (const std::uint8_t byte : in) {
    bits += bit_text(byte, 8);
  }
  for (const auto& [least, greatest] : {std::pair{0, 8}, std::pair{0, 0}, std::pair{8, 8}}) {
    const auto chosen = at_limits(in.size() - 1, least, greatest);
    const Bytes ends(chosen.begin(), chosen.end());
    std::vector<std::int16_t> expected;
    for (std::size_t j = 0; j < ends.size(); ++j) {
      if (const std::size_t at = 8 * j + ends[j]; ends[j] != 0) {
        expected.push_back(
            static_cast<std::int16_t>(256 * std::stoul(bits.substr(at, 8), nullptr, 2) + at % 256));
      }
    }
    std::vector<std::int16_t> out(ends.size());
    out.resize(kernels.mark_heads(in, ends, out));
    EXPECT_EQ(out, expected);
  }
}

INSTANTIATE_TEST_SUITE_P(, FnDsaKernels, ::testing::Bool(),
                         [](const auto& info) { return info.param ? "avx2" : "portable"; });

}  // namespace
}  // namespace pqledger::crypto::fn_dsa
