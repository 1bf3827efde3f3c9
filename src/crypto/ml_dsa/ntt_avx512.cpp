#include <array>
#include <cstddef>

#include "ml_dsa/avx512.hpp"
#include "ml_dsa/zetas.hpp"

#if PQLEDGER_X86_64

// A polynomial stays in sixteen registers through all eight layers. The arithmetic is the portable
// twin's.

namespace pqledger::crypto::ml_dsa::avx512 {
namespace {

using Registers = std::array<Vec, kN / 16>;

/// For a layer with len <= 16, the 32 coefficients of a pair of registers are arranged so that the
/// first holds the butterflies' first operands, in order. This is the coefficient at `place`.
constexpr std::size_t coefficient_at(std::size_t len, std::size_t place) {
  const std::size_t i = place % 16;
  return i / len * 2 * len + i % len + place / 16 * len;
}

/// The places to pick from, to go from one layer's arrangement to another's.
template <std::size_t From, std::size_t To>
alignas(64) constexpr auto kPicks = [] {
  std::array<std::uint32_t, 32> picks{};
  for (std::size_t place = 0; place < picks.size(); ++place) {
    while (coefficient_at(From, picks[place]) != coefficient_at(To, place)) {
      ++picks[place];
    }
  }
  return picks;
}();

/// The zetas of a layer with Len < 16, for each pair of registers.
template <Direction Way, std::size_t Len>
constexpr auto kPairZetas = [] {
  std::array<LaneFactors<16>, kN / 32> table{};
  for (std::size_t i = 0; i < kN / 2; ++i) {
    table[i / 16].set(i % 16, zeta_at(Way, Len, i / 16 * 32 + coefficient_at(Len, i % 16)));
  }
  return table;
}();

/// Hides a constant from GCC, which would multiply by it with shifts and additions.
PQLEDGER_AVX512 inline Vec opaque(Vec constant) {
  asm("" : "+v"(constant));
  return constant;
}

struct Factors {
  Vec values;
  Vec quotients;
  Vec odd_quotients;
};

PQLEDGER_AVX512 inline Factors spread(const Factor& factor) {
  return {splat(factor.value), splat(factor.quotient), splat(factor.quotient)};
}

PQLEDGER_AVX512 inline Factors spread(const LaneFactors<16>& factors) {
  return {load(&factors.values), load(&factors.quotients), load(&factors.odd_quotients)};
}

/// Hides a table from GCC, which would build each entry in a general register and move it over.
template <typename T>
const T& in_memory(const T& table) {
  const T* address = &table;
  asm("" : "+r"(address));
  return *address;
}

/// The 64-bit products of the even elements.
PQLEDGER_AVX512 inline __m512i wide_product(Vec a, Vec b) {
  return _mm512_maskz_mul_epi32(kAllWide, raw(a), raw(b));
}

/// Copies the odd elements to the even places.
PQLEDGER_AVX512 inline Vec odd(Vec a) {
  return vec(_mm512_maskz_shuffle_epi32(kAll, raw(a), _MM_PERM_DDBB));
}

/// The upper halves of the wide products of the even and of the odd elements, back in order.
PQLEDGER_AVX512 inline Vec upper_halves(__m512i evens, __m512i odds) {
  return vec(_mm512_mask_shuffle_epi32(odds, 0x5555, evens, _MM_PERM_DDBB));
}

PQLEDGER_AVX512 inline Vec multiply(Vec a, const Factors& factors) {
  const Vec estimate =
      upper_halves(wide_product(a, factors.quotients), wide_product(odd(a), factors.odd_quotients));
  return a * factors.values - estimate * opaque(splat(kQ));
}

PQLEDGER_AVX512 inline Vec centred(Vec a) {
  return subtract_where(greater(a, splat(kHalfQ)), a, splat(kQ));
}

template <Direction Way>
PQLEDGER_AVX512 inline void butterfly(Vec& a, Vec& b, const Factors& zeta) {
  if constexpr (Way == Direction::forward) {
    const Vec t = multiply(b, zeta);
    b = a - t;
    a += t;
  } else {
    const Vec t = b - a;
    a += b;
    b = multiply(t, zeta);
  }
}

template <Direction Way, std::size_t Len>
[[gnu::always_inline]] PQLEDGER_AVX512 inline void layer(Registers& v) {
  const auto& zetas = in_memory(kZetas);
#pragma GCC unroll 8
  for (std::size_t pair = 0; pair < 8; ++pair) {
    if constexpr (Len >= 16) {
      constexpr std::size_t kGap = Len / 16;
      const std::size_t i = pair / kGap * 2 * kGap + pair % kGap;
      butterfly<Way>(v[i], v[i + kGap], spread(zetas[zeta_index(Way, Len, 16 * i)]));
    } else {
      butterfly<Way>(v[2 * pair], v[2 * pair + 1], spread(in_memory(kPairZetas<Way, Len>)[pair]));
    }
  }
}

template <std::size_t From, std::size_t To>
[[gnu::always_inline]] PQLEDGER_AVX512 inline void rearrange(Registers& v) {
  const __m512i first = raw(load(kPicks<From, To>.data()));
  const __m512i second = raw(load(&kPicks<From, To>[16]));
#pragma GCC unroll 8
  for (std::size_t i = 0; i < v.size(); i += 2) {
    const __m512i a = raw(v[i]);
    const __m512i b = raw(v[i + 1]);
    v[i] = vec(_mm512_permutex2var_epi32(a, first, b));
    v[i + 1] = vec(_mm512_permutex2var_epi32(a, second, b));
  }
}

PQLEDGER_AVX512 inline void load_all(Registers& v, const std::int32_t* from) {
#pragma GCC unroll 16
  for (std::size_t i = 0; i < v.size(); ++i) {
    v[i] = load(from + 16 * i);
  }
}

PQLEDGER_AVX512 inline void store_all(std::int32_t* to, const Registers& v) {
#pragma GCC unroll 16
  for (std::size_t i = 0; i < v.size(); ++i) {
    store(to + 16 * i, v[i]);
  }
}

/// FIPS 204, Algorithm 49, on eight wide sums. The results are in their upper halves.
PQLEDGER_AVX512 inline __m512i montgomery_reduce(__m512i sums) {
  return sums - wide_product(vec(wide_product(vec(sums), splat(kQInverse))), splat(kQ));
}

}  // namespace

PQLEDGER_AVX512 void ntt(NttPoly& out, const Poly& in) {
  constexpr Direction kWay = Direction::forward;
  Registers v;
  load_all(v, in.data());
  layer<kWay, 128>(v);
  layer<kWay, 64>(v);
  layer<kWay, 32>(v);
  layer<kWay, 16>(v);
  rearrange<16, 8>(v);
  layer<kWay, 8>(v);
  rearrange<8, 4>(v);
  layer<kWay, 4>(v);
  rearrange<4, 2>(v);
  layer<kWay, 2>(v);
  rearrange<2, 1>(v);
  layer<kWay, 1>(v);
  rearrange<1, 16>(v);
  store_all(out.data(), v);
}

PQLEDGER_AVX512 void dot(NttPoly& out, std::span<const NttPoly> a, std::span<const NttPoly> b) {
  using Wide [[gnu::vector_size(64)]] = long long;
  for (std::size_t start = 0; start < kN; start += 128) {
    std::array<Wide, 8> evens;
    std::array<Wide, 8> odds;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < 8; ++i) {
      const Vec x = opaque(load(&a[0][start + 16 * i]));
      const Vec y = opaque(load(&b[0][start + 16 * i]));
      evens[i] = wide_product(x, y);
      odds[i] = wide_product(odd(x), odd(y));
    }
    for (std::size_t j = 1; j < a.size(); ++j) {
#pragma GCC unroll 8
      for (std::size_t i = 0; i < 8; ++i) {
        const Vec x = opaque(load(&a[j][start + 16 * i]));
        const Vec y = opaque(load(&b[j][start + 16 * i]));
        evens[i] += wide_product(x, y);
        odds[i] += wide_product(odd(x), odd(y));
      }
    }
#pragma GCC unroll 8
    for (std::size_t i = 0; i < 8; ++i) {
      store(&out[start + 16 * i],
            upper_halves(montgomery_reduce(evens[i]), montgomery_reduce(odds[i])));
    }
  }
}

PQLEDGER_AVX512 void inverse_ntt(Poly& out, const NttPoly& in) {
  constexpr Direction kWay = Direction::inverse;
  Registers v;
  load_all(v, in.data());
  rearrange<16, 1>(v);
  layer<kWay, 1>(v);
  rearrange<1, 2>(v);
  layer<kWay, 2>(v);
  rearrange<2, 4>(v);
  layer<kWay, 4>(v);
  rearrange<4, 8>(v);
  layer<kWay, 8>(v);
  rearrange<8, 16>(v);
  layer<kWay, 16>(v);
  layer<kWay, 32>(v);
  layer<kWay, 64>(v);
  const Factors scale = spread(in_memory(kScale));
  const Factors scaled_zeta = spread(in_memory(kScaledZeta));
#pragma GCC unroll 8
  for (std::size_t i = 0; i < 8; ++i) {
    butterfly<kWay>(v[i], v[i + 8], scaled_zeta);
    v[i] = centred(multiply(v[i], scale));
    v[i + 8] = centred(v[i + 8]);
  }
  store_all(out.data(), v);
}

}  // namespace pqledger::crypto::ml_dsa::avx512

#endif
