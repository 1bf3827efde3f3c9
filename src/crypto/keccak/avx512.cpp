#include "keccak/avx512.hpp"

#if PQLEDGER_X86_64

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

#include <immintrin.h>

#include "keccak/constants.hpp"

// With 32 registers, each of the 25 lanes has its own from the first round to the last. With
// rotations and three-input logic, a round is 90 instructions at any width.

namespace pqledger::crypto::keccak {
namespace {

using Xmm [[gnu::vector_size(16)]] = long long;
using Ymm [[gnu::vector_size(32)]] = long long;
using Zmm [[gnu::vector_size(64)]] = long long;

// Truth tables for three-input logic.
constexpr int kSum = 0x96;  // a ^ b ^ c
constexpr int kChi = 0xd2;  // a ^ (~b & c)

template <int Table, typename Lane>
[[gnu::always_inline]] PQLEDGER_AVX512 inline Lane logic(Lane a, Lane b, Lane c) {
  if constexpr (sizeof(Lane) == sizeof(Xmm)) {
    return _mm_ternarylogic_epi64(a, b, c, Table);
  } else if constexpr (sizeof(Lane) == sizeof(Ymm)) {
    return _mm256_ternarylogic_epi64(a, b, c, Table);
  } else {
    return _mm512_ternarylogic_epi64(a, b, c, Table);
  }
}

template <unsigned Bits, typename Lane>
[[gnu::always_inline]] PQLEDGER_AVX512 inline Lane rotated(Lane a) {
  if constexpr (Bits == 0) {
    return a;
  } else if constexpr (sizeof(Lane) == sizeof(Xmm)) {
    return _mm_rol_epi64(a, Bits);
  } else if constexpr (sizeof(Lane) == sizeof(Ymm)) {
    return _mm256_rol_epi64(a, Bits);
  } else {
    // The unmasked form trips GCC 12's warning about uninitialised values.
    return _mm512_maskz_rol_epi64(0xff, a, Bits);
  }
}

/// The lane that pi moves to index i.
constexpr std::size_t pi_source(std::size_t i) { return (i % 5 + 3 * (i / 5)) % 5 + 5 * (i % 5); }

/// FIPS 202, section 3.3: Rnd. I counts the lanes.
template <typename Lane, std::size_t... I>
[[gnu::always_inline]] PQLEDGER_AVX512 inline void round(std::array<Lane, 25>& a,
                                                         std::uint64_t constant,
                                                         std::index_sequence<I...> /*lanes*/) {
  std::array<Lane, 5> c;
#pragma GCC unroll 5
  for (std::size_t x = 0; x < 5; ++x) {
    c[x] = logic<kSum>(logic<kSum>(a[x], a[x + 5], a[x + 10]), a[x + 15], a[x + 20]);
  }
#pragma GCC unroll 5
  for (std::size_t x = 0; x < 5; ++x) {
    const Lane right = rotated<1>(c[(x + 1) % 5]);
#pragma GCC unroll 5
    for (std::size_t y = 0; y < 5; ++y) {
      a[x + 5 * y] = logic<kSum>(a[x + 5 * y], c[(x + 4) % 5], right);
    }
  }
  const std::array<Lane, 25> b{rotated<kOffsets[pi_source(I)]>(a[pi_source(I)])...};
  ((a[I] = logic<kChi>(b[I], b[I / 5 * 5 + (I + 1) % 5], b[I / 5 * 5 + (I + 2) % 5])), ...);
  a[0] ^= static_cast<long long>(constant);
}

template <typename Lane>
[[gnu::always_inline]] PQLEDGER_AVX512 inline void all_rounds(std::array<Lane, 25>& a) {
#pragma GCC unroll 1
  for (const std::uint64_t constant : kRoundConstants) {
    round(a, constant, std::make_index_sequence<25>{});
  }
}

template <typename Lane, std::size_t Ways>
[[gnu::always_inline]] PQLEDGER_AVX512 inline void permute_in_registers(
    KeccakStates<Ways>& states) {
  static_assert(sizeof(Lane) == 8 * Ways);
  std::array<Lane, 25> a;
#pragma GCC unroll 25
  for (std::size_t i = 0; i < 25; ++i) {
    Lane lane;
    std::memcpy(&lane, &states.lanes[i], sizeof(Lane));
    a[i] = lane;
  }
  all_rounds(a);
#pragma GCC unroll 25
  for (std::size_t i = 0; i < 25; ++i) {
    const Lane lane = a[i];
    std::memcpy(&states.lanes[i], &lane, sizeof(Lane));
  }
}

}  // namespace

PQLEDGER_AVX512 void permute_avx512(KeccakState& state) {
  std::array<Xmm, 25> a;
#pragma GCC unroll 25
  for (std::size_t i = 0; i < 25; ++i) {
    a[i] = _mm_cvtsi64_si128(static_cast<long long>(state[i]));
  }
  all_rounds(a);
#pragma GCC unroll 25
  for (std::size_t i = 0; i < 25; ++i) {
    state[i] = static_cast<std::uint64_t>(a[i][0]);
  }
}

PQLEDGER_AVX512 void permute_avx512(KeccakState4& states) { permute_in_registers<Ymm>(states); }

PQLEDGER_AVX512 void permute_avx512(KeccakState8& states) { permute_in_registers<Zmm>(states); }

}  // namespace pqledger::crypto::keccak

#endif
