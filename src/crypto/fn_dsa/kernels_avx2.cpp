#include "fn_dsa/kernels.hpp"

#if PQLEDGER_X86_64

#include <array>
#include <bit>

#include <immintrin.h>

namespace pqledger::crypto::fn_dsa {
namespace {

PQLEDGER_AVX2 __m256i load(const void* from) {
  return _mm256_loadu_si256(static_cast<const __m256i*>(from));
}

PQLEDGER_AVX2 __m128i load_half(const void* from) {
  return _mm_loadu_si128(static_cast<const __m128i*>(from));
}

PQLEDGER_AVX2 void store(void* to, __m256i x) { _mm256_storeu_si256(static_cast<__m256i*>(to), x); }

PQLEDGER_AVX2 void store_half(void* to, __m128i x) {
  _mm_storeu_si128(static_cast<__m128i*>(to), x);
}

PQLEDGER_AVX2 __m256i splat(int x) { return _mm256_set1_epi16(static_cast<std::int16_t>(x)); }

/// Hides a constant's value. Compilers otherwise turn one multiplication by q into four shifts and
/// additions.
PQLEDGER_AVX2 __m256i opaque(int constant) {
  __m256i x = splat(constant);
  __asm__("" : "+x"(x));
  return x;
}

PQLEDGER_AVX2 __m256i montgomery(__m256i a, __m256i b) {
  const __m256i m = _mm256_mullo_epi16(_mm256_mullo_epi16(a, b), opaque(kQInverse));
  return _mm256_sub_epi16(_mm256_mulhi_epi16(a, b), _mm256_mulhi_epi16(m, opaque(kQ)));
}

PQLEDGER_AVX2 __m256i reduce(__m256i x) {
  return _mm256_sub_epi16(x, _mm256_mullo_epi16(_mm256_mulhrs_epi16(x, splat(3)), opaque(kQ)));
}

PQLEDGER_AVX2 void forward_layer(ConstValues in, ConstValues roots, Values out) {
  const std::size_t half = in.size() / 2;
  for (std::size_t i = 0; i < half; i += kLanes) {
    const __m256i a = reduce(load(&in[i]));
    const __m256i product = montgomery(load(&in[i + half]), load(&roots[i & (roots.size() - 1)]));
    const __m256i sum = _mm256_add_epi16(a, product);
    const __m256i difference = _mm256_sub_epi16(a, product);
    const __m256i first = _mm256_unpacklo_epi16(sum, difference);
    const __m256i second = _mm256_unpackhi_epi16(sum, difference);
    store(&out[2 * i], _mm256_permute2x128_si256(first, second, 0x20));
    store(&out[2 * i + kLanes], _mm256_permute2x128_si256(first, second, 0x31));
  }
}

PQLEDGER_AVX2 void inverse_layer(ConstValues in, ConstValues roots, Values out) {
  const std::size_t half = in.size() / 2;
  for (std::size_t i = 0; i < half; i += kLanes) {
    const __m256i x = load(&in[2 * i]);
    const __m256i y = load(&in[2 * i + kLanes]);
    // Horizontal operations work within 128-bit halves, so the halves are paired up first.
    const __m256i first = _mm256_permute2x128_si256(x, y, 0x20);
    const __m256i second = _mm256_permute2x128_si256(x, y, 0x31);
    store(&out[i], reduce(_mm256_hadd_epi16(first, second)));
    store(&out[i + half],
          montgomery(_mm256_hsub_epi16(first, second), load(&roots[i & (roots.size() - 1)])));
  }
}

PQLEDGER_AVX2 void multiply(Values a, ConstValues b) {
  for (std::size_t i = 0; i < a.size(); i += kLanes) {
    store(&a[i], montgomery(load(&a[i]), load(&b[i])));
  }
}

PQLEDGER_AVX2 void scale(Values a, std::int16_t factor) {
  for (std::size_t i = 0; i < a.size(); i += kLanes) {
    store(&a[i], montgomery(load(&a[i]), splat(factor)));
  }
}

PQLEDGER_AVX2 void centre(Values a) {
  for (std::size_t i = 0; i < a.size(); i += kLanes) {
    const __m256i r = reduce(load(&a[i]));
    const __m256i outside = _mm256_cmpgt_epi16(_mm256_abs_epi16(r), splat(kQ / 2));
    store(&a[i], _mm256_sub_epi16(r, _mm256_sign_epi16(_mm256_and_si256(outside, splat(kQ)), r)));
  }
}

PQLEDGER_AVX2 std::uint64_t squared_norm(ConstValues a) {
  const __m256i zero = _mm256_setzero_si256();
  __m256i sums = zero;
  for (std::size_t i = 0; i < a.size(); i += kLanes) {
    const __m256i x = load(&a[i]);
    const __m256i pairs = _mm256_madd_epi16(x, x);  // At most 2^31, so exact as unsigned.
    sums = _mm256_add_epi64(sums, _mm256_add_epi64(_mm256_unpacklo_epi32(pairs, zero),
                                                   _mm256_unpackhi_epi32(pairs, zero)));
  }
  std::array<std::uint64_t, 4> parts{};
  store(parts.data(), sums);
  return parts[0] + parts[1] + parts[2] + parts[3];
}

/// Where each of 16 values lies in 28 bytes, loaded as bytes 0 to 15 and bytes 12 to 27.
struct UnpackPlan {
  std::array<std::uint16_t, kLanes> leading;   ///< Selects the first two bytes, big-endian.
  std::array<std::uint16_t, kLanes> trailing;  ///< Selects the third, if any, as the high byte.
  std::array<std::uint16_t, kLanes> shift;     ///< 2 to the power of the offset in the first byte.
};

constexpr UnpackPlan kUnpackPlan = [] {
  constexpr unsigned kNoByte = 0x80;
  UnpackPlan plan{};
  for (unsigned i = 0; i < kLanes; ++i) {
    const unsigned byte = 14 * i / 8 - (i < 8 ? 0 : 12);
    const unsigned offset = 14 * i % 8;
    const unsigned third = offset > 2 ? byte + 2 : kNoByte;
    plan.leading[i] = static_cast<std::uint16_t>(byte << 8U | (byte + 1));
    plan.trailing[i] = static_cast<std::uint16_t>(third << 8U | kNoByte);
    plan.shift[i] = static_cast<std::uint16_t>(1U << offset);
  }
  return plan;
}();

PQLEDGER_AVX2 bool unpack_residues(ByteView in, Values out) {
  const __m256i shift = load(kUnpackPlan.shift.data());
  __m256i largest = _mm256_setzero_si256();
  for (std::size_t group = 0; group < out.size() / kLanes; ++group) {
    const __m256i bytes =
        _mm256_set_m128i(load_half(&in[28 * group + 12]), load_half(&in[28 * group]));
    const __m256i leading = _mm256_shuffle_epi8(bytes, load(kUnpackPlan.leading.data()));
    const __m256i trailing = _mm256_shuffle_epi8(bytes, load(kUnpackPlan.trailing.data()));
    const __m256i values = _mm256_srli_epi16(
        _mm256_or_si256(_mm256_mullo_epi16(leading, shift), _mm256_mulhi_epu16(trailing, shift)),
        2);
    largest = _mm256_max_epi16(largest, values);
    store(&out[kLanes * group], values);
  }
  return _mm256_movemask_epi8(_mm256_cmpgt_epi16(largest, splat(kQ - 1))) == 0;
}

/// For each set of 8 words, the byte shuffle that moves its members to the front.
constexpr auto kGather = [] {
  std::array<std::array<std::uint16_t, 8>, 256> table{};
  for (unsigned set = 0; set < table.size(); ++set) {
    std::size_t next = 0;
    for (unsigned word = 0; word < 8; ++word) {
      if ((set >> word & 1U) != 0) {
        table[set][next++] = static_cast<std::uint16_t>((2 * word + 1) << 8U | 2 * word);
      }
    }
  }
  return table;
}();

/// Stores the words whose `chosen` lanes are all ones, and counts them. It writes up to 16 words.
PQLEDGER_AVX2 std::size_t store_chosen(std::int16_t* to, __m256i words, __m256i chosen) {
  const auto mask = static_cast<unsigned>(_mm256_movemask_epi8(_mm256_packs_epi16(chosen, chosen)));
  const unsigned first = mask & 0xFFU;
  const unsigned second = mask >> 24U;
  store_half(to, _mm_shuffle_epi8(_mm256_castsi256_si128(words), load_half(kGather[first].data())));
  store_half(to + std::popcount(first), _mm_shuffle_epi8(_mm256_extracti128_si256(words, 1),
                                                         load_half(kGather[second].data())));
  return static_cast<std::size_t>(std::popcount(mask)) / 2;  // The mask holds each lane twice.
}

PQLEDGER_AVX2 std::size_t keep_uniform(ByteView in, Values out) {
  std::size_t kept = 0;
  for (; in.size() >= 2 * kLanes; in = in.subspan(2 * kLanes)) {
    const __m256i bytes = load(in.data());
    __m256i words = _mm256_or_si256(_mm256_slli_epi16(bytes, 8), _mm256_srli_epi16(bytes, 8));
    const __m256i good =
        _mm256_cmpeq_epi16(_mm256_min_epu16(words, splat(kUniformLimit - 1)), words);
    // A subtraction that wraps round gives the larger value, and so has no effect.
    words = _mm256_min_epu16(words, _mm256_sub_epi16(words, splat(4 * kQ)));
    words = _mm256_min_epu16(words, _mm256_sub_epi16(words, splat(2 * kQ)));
    words = _mm256_min_epu16(words, _mm256_sub_epi16(words, splat(kQ)));
    kept += store_chosen(&out[kept], words, good);
  }
  _mm256_zeroupper();  // The portable code may use SSE, which is slow after AVX on some CPUs.
  return kept + kPortableKernels.keep_uniform(in, out.subspan(kept));
}

PQLEDGER_AVX2 std::size_t mark_heads(ByteView in, ByteView ends, Values out) {
  // Entry e is 2^(e - 1).
  const __m128i powers = _mm_setr_epi8(0, 1, 2, 4, 8, 16, 32, 64, -128, 0, 0, 0, 0, 0, 0, 0);
  __m256i starts =
      _mm256_setr_epi16(0, 8, 16, 24, 32, 40, 48, 56, 64, 72, 80, 88, 96, 104, 112, 120);
  std::size_t kept = 0;
  for (std::size_t j = 0; j < ends.size(); j += kLanes) {
    const __m128i end_bytes = load_half(&ends[j]);
    const __m256i end = _mm256_cvtepu8_epi16(end_bytes);
    const __m256i twice_pairs =
        _mm256_or_si256(_mm256_slli_epi16(_mm256_cvtepu8_epi16(load_half(&in[j])), 9),
                        _mm256_slli_epi16(_mm256_cvtepu8_epi16(load_half(&in[j + 1])), 1));
    const __m256i heads =
        _mm256_mullo_epi16(twice_pairs, _mm256_cvtepu8_epi16(_mm_shuffle_epi8(powers, end_bytes)));
    const __m256i marks = _mm256_blendv_epi8(heads, _mm256_add_epi16(starts, end), splat(0xFF));
    kept += store_chosen(&out[kept], marks, _mm256_cmpgt_epi16(end, _mm256_setzero_si256()));
    starts = _mm256_add_epi16(starts, splat(8 * kLanes));
  }
  return kept;
}

}  // namespace

const Kernels kAvx2Kernels{.forward_layer = forward_layer,
                           .inverse_layer = inverse_layer,
                           .multiply = multiply,
                           .scale = scale,
                           .centre = centre,
                           .squared_norm = squared_norm,
                           .unpack_residues = unpack_residues,
                           .keep_uniform = keep_uniform,
                           .mark_heads = mark_heads};

}  // namespace pqledger::crypto::fn_dsa

#endif
