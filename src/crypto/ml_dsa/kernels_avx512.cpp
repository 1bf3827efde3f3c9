#include <array>
#include <cstring>

#include "ml_dsa/avx512.hpp"

#if PQLEDGER_X86_64

namespace pqledger::crypto::ml_dsa::avx512 {
namespace {

/// As unsigned numbers, so a negative one loses.
PQLEDGER_AVX512 inline Vec smaller(Vec a, Vec b) {
  return vec(_mm512_maskz_min_epu32(kAll, raw(a), raw(b)));
}

/// Where sixteen packed coefficients lie: the two 16-bit words that each starts in, and its first
/// bit there.
struct alignas(64) WordLayout {
  std::array<std::uint16_t, 32> words;
  std::array<std::uint32_t, 16> shifts;
};

constexpr auto kWordLayouts = [] {
  std::array<WordLayout, kMaxZBits + 1> layouts{};
  for (unsigned bits = 0; bits < layouts.size(); ++bits) {
    for (unsigned i = 0; i < 32; ++i) {
      layouts[bits].words[i] = static_cast<std::uint16_t>(i / 2 * bits / 16 + i % 2);
      layouts[bits].shifts[i / 2] = i / 2 * bits % 16;
    }
  }
  return layouts;
}();

}  // namespace

PQLEDGER_AVX512 void use_hint(Poly& out, const Hint& hint, const Poly& r, Rounding rounding) {
  const Vec steps = splat(rounding.steps);
#pragma GCC unroll 4
  for (std::size_t i = 0; i < kN; i += 16) {
    const Vec given = load(&r[i]);
    const Vec value = smaller(given, given + splat(kQ));
    // As in Rounding::decompose, but `high` may be m until the end.
    const Vec dividend = (value + splat(rounding.gamma2 - 1)) >> Rounding::kEarlyShift;
    const Vec high = (dividend * splat(rounding.reciprocal)) >> Rounding::kLateShift;
    __mmask16 ones = 0;
    std::memcpy(&ones, &hint[i / 8], sizeof(ones));
    const __mmask16 up =
        _mm512_mask_cmpgt_epi32_mask(ones, raw(value), raw(high * splat(2 * rounding.gamma2)));
    // One down is m - 1 up.
    const Vec moved = subtract_where(up, subtract_where(ones, high, 1 - steps), steps - 2);
    store(&out[i], smaller(moved, moved - steps));
  }
}

PQLEDGER_AVX512 void bit_unpack(Poly& out, ByteView in, std::int32_t b) {
  const std::size_t bits = in.size() / packed_bytes(1);
  const __m512i order = raw(load(&kWordLayouts[bits].words));
  const Vec shifts = load(&kWordLayouts[bits].shifts);
  const Vec mask = splat((1 << bits) - 1);
  // Sixteen coefficients are `bits` words. Two words hold any one of them, as it starts by bit 15,
  // by bit 14 if it has 18 bits, and by bit 12 if it has 20.
  const __mmask32 present = (1U << bits) - 1;
  const std::uint8_t* from = in.data();
#pragma GCC unroll 4
  for (std::size_t i = 0; i < kN; i += 16, from += 2 * bits) {
    const Vec pairs = vec(_mm512_permutexvar_epi16(order, _mm512_maskz_loadu_epi16(present, from)));
    store(&out[i], splat(b) - ((pairs >> shifts) & mask));
  }
}

}  // namespace pqledger::crypto::ml_dsa::avx512

#endif
