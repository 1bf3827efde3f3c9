#include <algorithm>
#include <cstdlib>

#include "ml_dsa/bit_packing.hpp"
#include "ml_dsa/kernels.hpp"
#include "ml_dsa/rejection.hpp"
#include "ml_dsa/zetas.hpp"

namespace pqledger::crypto::ml_dsa {
namespace {

void ntt(NttPoly& out, const Poly& in) {
  std::ranges::copy(in, out.begin());
  std::size_t m = 0;
#pragma GCC unroll 8
  for (unsigned layer = 0; layer < 8; ++layer) {
    const std::size_t len = kN / 2 >> layer;
    for (std::size_t start = 0; start < kN; start += 2 * len) {
      const Factor zeta = kZetas[++m];
      for (std::size_t j = start; j < start + len; ++j) {
        const std::int32_t t = multiply(out[j + len], zeta);
        out[j + len] = out[j] - t;
        out[j] += t;
      }
    }
  }
}

void dot(NttPoly& out, std::span<const NttPoly> a, std::span<const NttPoly> b) {
  for (std::size_t i = 0; i < kN; ++i) {
    std::int64_t sum = 0;
    for (std::size_t j = 0; j < a.size(); ++j) {
      sum += std::int64_t{a[j][i]} * b[j][i];
    }
    out[i] = montgomery_reduce(sum);
  }
}

void inverse_ntt(Poly& out, const NttPoly& in) {
  std::ranges::copy(in, out.begin());
  std::size_t m = kN;
#pragma GCC unroll 8
  for (unsigned layer = 0; layer < 8; ++layer) {
    const std::size_t len = std::size_t{1} << layer;
    for (std::size_t start = 0; start < kN; start += 2 * len) {
      const Factor zeta = kZetas[--m];
      for (std::size_t j = start; j < start + len; ++j) {
        const std::int32_t t = out[j];
        out[j] = t + out[j + len];
        out[j + len] = multiply(out[j + len] - t, zeta);
      }
    }
  }
  for (std::int32_t& w : out) {
    w = centred(multiply(w, kScale));
  }
}

std::int32_t norm(const Poly& a) {
  std::int32_t most = 0;
  for (const std::int32_t value : a) {
    most = std::max(most, std::abs(value));
  }
  return most;
}

void high_bits(Poly& out, const Poly& r, Rounding rounding) {
  for (std::size_t i = 0; i < kN; ++i) {
    out[i] = rounding.decompose(r[i]).high;
  }
}

void low_bits(Poly& out, const Poly& r, Rounding rounding) {
  for (std::size_t i = 0; i < kN; ++i) {
    out[i] = rounding.decompose(r[i]).low;
  }
}

std::size_t make_hint(Hint& out, const Poly& r, const Poly& moved, Rounding rounding) {
  Poly before;
  Poly after;
  high_bits(before, r, rounding);
  high_bits(after, moved, rounding);
  out = {};
  std::size_t ones = 0;
  for (std::size_t i = 0; i < kN; ++i) {
    const unsigned bit = before[i] != after[i] ? 1 : 0;
    out[i / 8] |= static_cast<std::uint8_t>(bit << (i % 8));
    ones += bit;
  }
  return ones;
}

void use_hint(Poly& out, const Hint& hint, const Poly& r, Rounding rounding) {
  high_bits(out, r, rounding);
  for_each_one(hint, [&](std::size_t i) {
    const auto [high, low] = rounding.decompose(r[i]);
    out[i] = (high + (low > 0 ? 1 : rounding.steps - 1)) % rounding.steps;
  });
}

std::size_t sample_uniform(NttPoly& out, std::size_t count, StateView block) {
  for (std::size_t word = 0; word < kShake128Rate / 8 && count < kN; word += 3) {
    count = take_uniform(out, count, block, word);
  }
  return count;
}

std::size_t sample_bounded(Poly& out, std::size_t count, StateView block, std::int32_t eta) {
  for (std::size_t i = 0; i < kShake256Rate / 4 && count < kN; ++i) {
    count = take_bounded(out, count, half_word(block, i), eta);
  }
  return count;
}

}  // namespace

constexpr Kernels kPortableKernels{
    .ntt = ntt,
    .dot = dot,
    .inverse_ntt = inverse_ntt,
    .norm = norm,
    .high_bits = high_bits,
    .low_bits = low_bits,
    .make_hint = make_hint,
    .use_hint = use_hint,
    .pack_w1 = simple_bit_pack,
    .bit_pack = bit_pack,
    .bit_unpack = bit_unpack,
    .sample_uniform = sample_uniform,
    .sample_bounded = sample_bounded,
};

}  // namespace pqledger::crypto::ml_dsa
