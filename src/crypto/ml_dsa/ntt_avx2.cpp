#include <array>
#include <cstddef>

#include "ml_dsa/avx2.hpp"
#include "ml_dsa/zetas.hpp"

#if PQLEDGER_X86_64

// Each transform makes two passes, with eight vectors in registers at a time. One pass takes
// vectors 32 coefficients apart, for the layers with len = 128, 64 and 32. The other takes 64
// coefficients in a row, for the rest. The arithmetic is the portable twin's.

namespace pqledger::crypto::ml_dsa::avx2 {
namespace {

using Block = std::array<Vec, 8>;

/// For len < 8, two vectors of 16 coefficients in a row are shuffled so that one holds the first
/// operands of eight butterflies. These are their zetas, for each 16 in turn.
template <Direction Way, std::size_t Len>
constexpr auto kLaneZetas = [] {
  constexpr std::array<std::array<std::size_t, 4>, 3> kFirstOperands{
      {{0, 2, 4, 6}, {0, 4, 1, 5}, {0, 1, 2, 3}}};  // len = 1, 2 and 4
  std::array<LaneFactors<8>, kN / 16> table{};
  for (std::size_t i = 0; i < kN / 2; ++i) {
    table[i / 8].set(i % 8, zeta_at(Way, Len, i / 4 * 8 + kFirstOperands[Len / 2][i % 4]));
  }
  return table;
}();

/// Hides a constant from the compiler. GCC would turn a product with it into shifts and additions,
/// which cost more than the multiplication.
PQLEDGER_AVX2 inline Vec opaque(Vec constant) {
  asm("" : "+x"(constant));
  return constant;
}

struct Factors {
  Vec values;
  Vec quotients;
  Vec odd_quotients;
};

PQLEDGER_AVX2 inline Factors spread(const Factor& factor) {
  return {opaque(splat(factor.value)), splat(factor.quotient), splat(factor.quotient)};
}

PQLEDGER_AVX2 inline Factors spread(const LaneFactors<8>& factors) {
  return {load(&factors.values), load(&factors.quotients), load(&factors.odd_quotients)};
}

/// Copies the odd elements to the even places, which are the ones that a wide product reads.
PQLEDGER_AVX2 inline Vec odd(Vec a) { return _mm256_shuffle_epi32(a, 0xf5); }

/// The upper halves of the wide products of the even and of the odd elements, back in order.
PQLEDGER_AVX2 inline Vec upper_halves(Vec evens, Vec odds) {
  return _mm256_blend_epi32(odd(evens), odds, 0xaa);
}

PQLEDGER_AVX2 inline Vec multiply(Vec a, const Factors& factors) {
  const Vec estimate = upper_halves(_mm256_mul_epi32(a, factors.quotients),
                                    _mm256_mul_epi32(odd(a), factors.odd_quotients));
  return sub(_mm256_mullo_epi32(a, factors.values),
             _mm256_mullo_epi32(estimate, opaque(splat(kQ))));
}

PQLEDGER_AVX2 inline Vec centred(Vec a) { return sub(a, greater(a, splat(kHalfQ)) & splat(kQ)); }

template <Direction Way>
PQLEDGER_AVX2 inline void butterfly(Vec& a, Vec& b, const Factors& zeta) {
  if constexpr (Way == Direction::forward) {
    const Vec t = multiply(b, zeta);
    b = sub(a, t);
    a = add(a, t);
  } else {
    const Vec t = sub(b, a);
    a = add(a, b);
    b = multiply(t, zeta);
  }
}

/// A layer with Len >= 8, where v[i] starts at coefficient start + i Stride.
template <Direction Way, std::size_t Len, std::size_t Stride>
[[gnu::always_inline]] PQLEDGER_AVX2 inline void wide_layer(Block& v, std::size_t start) {
  constexpr std::size_t kGap = Len / Stride;
#pragma GCC unroll 4
  for (std::size_t pair = 0; pair < 4; ++pair) {
    const std::size_t i = pair / kGap * 2 * kGap + pair % kGap;
    butterfly<Way>(v[i], v[i + kGap], spread(zeta_at(Way, Len, start + i * Stride)));
  }
}

/// Takes two vectors in a row to the order for len = 4, and back.
PQLEDGER_AVX2 inline void swap_halves(Vec& a, Vec& b) {
  const Vec low = _mm256_permute2x128_si256(a, b, 0x20);
  b = _mm256_permute2x128_si256(a, b, 0x31);
  a = low;
}

/// Takes the order for len = 4 to that for 2, 2 to 1, and 1 to 4.
PQLEDGER_AVX2 inline void interleave(Vec& a, Vec& b) {
  const Vec low = _mm256_unpacklo_epi32(a, b);
  b = _mm256_unpackhi_epi32(a, b);
  a = low;
}

PQLEDGER_AVX2 inline void deinterleave(Vec& a, Vec& b) {
  const __m256 x = _mm256_castsi256_ps(a);
  const __m256 y = _mm256_castsi256_ps(b);
  a = _mm256_castps_si256(_mm256_shuffle_ps(x, y, 0x88));
  b = _mm256_castps_si256(_mm256_shuffle_ps(x, y, 0xdd));
}

/// A layer with Len < 8, on 64 coefficients in a row.
template <Direction Way, std::size_t Len>
[[gnu::always_inline]] PQLEDGER_AVX2 inline void narrow_layer(Block& v, std::size_t start) {
  constexpr bool kForward = Way == Direction::forward;
#pragma GCC unroll 4
  for (std::size_t pair = 0; pair < 4; ++pair) {
    Vec& a = v[2 * pair];
    Vec& b = v[2 * pair + 1];
    if constexpr (Len == (kForward ? 4 : 1)) {
      swap_halves(a, b);
    }
    if constexpr (!kForward) {
      deinterleave(a, b);
    }
    butterfly<Way>(a, b, spread(kLaneZetas<Way, Len>[start / 16 + pair]));
    if constexpr (kForward) {
      interleave(a, b);
    }
    if constexpr (Len == (kForward ? 1 : 4)) {
      swap_halves(a, b);
    }
  }
}

PQLEDGER_AVX2 inline void load_block(Block& v, const std::int32_t* from, std::size_t stride) {
#pragma GCC unroll 8
  for (std::size_t i = 0; i < 8; ++i) {
    v[i] = load(from + i * stride);
  }
}

PQLEDGER_AVX2 inline void store_block(std::int32_t* to, const Block& v, std::size_t stride) {
#pragma GCC unroll 8
  for (std::size_t i = 0; i < 8; ++i) {
    store(to + i * stride, v[i]);
  }
}

/// FIPS 204, Algorithm 49, on four wide sums. The results are in their upper halves.
PQLEDGER_AVX2 inline Vec montgomery_reduce(Vec sums) {
  const Vec t = _mm256_mul_epi32(sums, splat(kQInverse));
  return _mm256_sub_epi64(sums, _mm256_mul_epi32(t, splat(kQ)));
}

}  // namespace

PQLEDGER_AVX2 void ntt(NttPoly& out, const Poly& in) {
  constexpr Direction kWay = Direction::forward;
  Block v;
  for (std::size_t start = 0; start < 32; start += 8) {
    load_block(v, &in[start], 32);
    wide_layer<kWay, 128, 32>(v, 0);
    wide_layer<kWay, 64, 32>(v, 0);
    wide_layer<kWay, 32, 32>(v, 0);
    store_block(&out[start], v, 32);
  }
  for (std::size_t start = 0; start < kN; start += 64) {
    load_block(v, &out[start], 8);
    wide_layer<kWay, 16, 8>(v, start);
    wide_layer<kWay, 8, 8>(v, start);
    narrow_layer<kWay, 4>(v, start);
    narrow_layer<kWay, 2>(v, start);
    narrow_layer<kWay, 1>(v, start);
    store_block(&out[start], v, 8);
  }
}

PQLEDGER_AVX2 void dot(NttPoly& out, std::span<const NttPoly> a, std::span<const NttPoly> b) {
  for (std::size_t start = 0; start < kN; start += 32) {
    std::array<Vec, 4> evens{};
    std::array<Vec, 4> odds{};
    for (std::size_t j = 0; j < a.size(); ++j) {
#pragma GCC unroll 4
      for (std::size_t i = 0; i < 4; ++i) {
        const Vec x = load(&a[j][start + 8 * i]);
        const Vec y = load(&b[j][start + 8 * i]);
        evens[i] = _mm256_add_epi64(evens[i], _mm256_mul_epi32(x, y));
        odds[i] = _mm256_add_epi64(odds[i], _mm256_mul_epi32(odd(x), odd(y)));
      }
    }
#pragma GCC unroll 4
    for (std::size_t i = 0; i < 4; ++i) {
      store(&out[start + 8 * i],
            upper_halves(montgomery_reduce(evens[i]), montgomery_reduce(odds[i])));
    }
  }
}

PQLEDGER_AVX2 void inverse_ntt(Poly& out, const NttPoly& in) {
  constexpr Direction kWay = Direction::inverse;
  Block v;
  for (std::size_t start = 0; start < kN; start += 64) {
    load_block(v, &in[start], 8);
    narrow_layer<kWay, 1>(v, start);
    narrow_layer<kWay, 2>(v, start);
    narrow_layer<kWay, 4>(v, start);
    wide_layer<kWay, 8, 8>(v, start);
    wide_layer<kWay, 16, 8>(v, start);
    store_block(&out[start], v, 8);
  }
  for (std::size_t start = 0; start < 32; start += 8) {
    load_block(v, &out[start], 32);
    wide_layer<kWay, 32, 32>(v, 0);
    wide_layer<kWay, 64, 32>(v, 0);
#pragma GCC unroll 4
    for (std::size_t i = 0; i < 4; ++i) {
      butterfly<kWay>(v[i], v[i + 4], spread(kScaledZeta));
      v[i] = centred(multiply(v[i], spread(kScale)));
      v[i + 4] = centred(v[i + 4]);
    }
    store_block(&out[start], v, 32);
  }
}

}  // namespace pqledger::crypto::ml_dsa::avx2

#endif
