#pragma once

#include "target.hpp"

#if PQLEDGER_X86_64

#include <cstdint>
#include <span>

#include <immintrin.h>

#include "ml_dsa/poly.hpp"
#include "ml_dsa/rounding.hpp"
#include "pqledger/bytes.hpp"

namespace pqledger::crypto::ml_dsa::avx512 {

/// Sixteen coefficients. Arithmetic wraps.
using Vec [[gnu::vector_size(64)]] = std::uint32_t;

/// GCC 12 warns of uninitialised values inside many unmasked intrinsics. With these masks, the
/// masked ones compile to the same instructions.
inline constexpr __mmask16 kAll = 0xffff;
inline constexpr __mmask8 kAllWide = 0xff;

PQLEDGER_AVX512 inline __m512i raw(Vec a) { return reinterpret_cast<__m512i>(a); }
PQLEDGER_AVX512 inline Vec vec(__m512i a) { return reinterpret_cast<Vec>(a); }

PQLEDGER_AVX512 inline Vec load(const void* from) { return vec(_mm512_loadu_si512(from)); }
PQLEDGER_AVX512 inline void store(void* to, Vec value) { _mm512_storeu_si512(to, raw(value)); }
PQLEDGER_AVX512 inline Vec splat(std::int32_t value) { return vec(_mm512_set1_epi32(value)); }

/// Bit i is set where a[i] > b[i], as signed numbers.
PQLEDGER_AVX512 inline __mmask16 greater(Vec a, Vec b) {
  return _mm512_cmpgt_epi32_mask(raw(a), raw(b));
}

/// a - b where the mask is set, and a elsewhere.
PQLEDGER_AVX512 inline Vec subtract_where(__mmask16 mask, Vec a, Vec b) {
  return vec(_mm512_mask_sub_epi32(raw(a), mask, raw(a), raw(b)));
}

// The contracts of the kernels are in kernels.hpp. These are in ntt_avx512.cpp,
PQLEDGER_AVX512 void ntt(NttPoly& out, const Poly& in);
PQLEDGER_AVX512 void dot(NttPoly& out, std::span<const NttPoly> a, std::span<const NttPoly> b);
PQLEDGER_AVX512 void inverse_ntt(Poly& out, const NttPoly& in);

// and these in kernels_avx512.cpp.
PQLEDGER_AVX512 void use_hint(Poly& out, const Hint& hint, const Poly& r, Rounding rounding);
PQLEDGER_AVX512 void bit_unpack(Poly& out, ByteView in, std::int32_t b);

}  // namespace pqledger::crypto::ml_dsa::avx512

#endif
