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
// rotations and three-input logic, a round is 95 operations at any width.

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

/// Has a value computed at this point. The order that GCC would choose is up to a fifth slower.
template <typename Lane>
[[gnu::always_inline]] PQLEDGER_AVX512 inline Lane here(Lane lane) {
  asm volatile("" : "+v"(lane));
  return lane;
}

template <typename Lane>
using Row = std::array<Lane, 5>;

/// Row Y after theta, rho and pi, where theta adds `d[x]` to column x.
template <std::size_t Y, typename Lane, std::size_t... X>
[[gnu::always_inline]] PQLEDGER_AVX512 inline Row<Lane> gather(
    const std::array<Lane, 25>& a, const Row<Lane>& d, std::index_sequence<X...> /*columns*/) {
  return {here(rotated<kOffsets[pi_source(X + 5 * Y)]>(a[pi_source(X + 5 * Y)] ^
                                                       d[pi_source(X + 5 * Y) % 5]))...};
}

template <typename Lane>
[[gnu::always_inline]] PQLEDGER_AVX512 inline void chi(Lane* out, const Row<Lane>& b) {
#pragma GCC unroll 5
  for (std::size_t x = 0; x < 5; ++x) {
    out[x] = here(logic<kChi>(b[x], b[(x + 1) % 5], b[(x + 2) % 5]));
  }
}

/// FIPS 202, section 3.3: Rnd.
template <typename Lane>
[[gnu::always_inline]] PQLEDGER_AVX512 inline void round(std::array<Lane, 25>& a,
                                                         std::uint64_t constant) {
  Row<Lane> c;
#pragma GCC unroll 5
  for (std::size_t x = 0; x < 5; ++x) {
    c[x] = here(logic<kSum>(a[x], a[x + 5], a[x + 10]));
  }
#pragma GCC unroll 5
  for (std::size_t x = 0; x < 5; ++x) {
    c[x] = here(logic<kSum>(c[x], a[x + 15], a[x + 20]));
  }
  // In steps of two, each sum's register comes free just in time: seven are enough.
  Row<Lane> d;
#pragma GCC unroll 5
  for (std::size_t x = 0; x < 10; x += 2) {
    d[x % 5] = here(c[(x + 4) % 5] ^ rotated<1>(c[(x + 1) % 5]));
  }
  // Chi runs a row behind, so that it does not wait for its rotations.
  constexpr std::make_index_sequence<5> kColumns;
  std::array<Lane, 25> out;
  const Row<Lane> b0 = gather<0>(a, d, kColumns);
  const Row<Lane> b1 = gather<1>(a, d, kColumns);
  chi(out.data(), b0);
  const Row<Lane> b2 = gather<2>(a, d, kColumns);
  chi(&out[5], b1);
  const Row<Lane> b3 = gather<3>(a, d, kColumns);
  chi(&out[10], b2);
  const Row<Lane> b4 = gather<4>(a, d, kColumns);
  chi(&out[15], b3);
  chi(&out[20], b4);
  out[0] ^= static_cast<long long>(constant);
#pragma GCC unroll 25
  for (std::size_t i = 0; i < 25; ++i) {
    a[i] = out[i];
  }
}

// Pi renames the registers, and each turn of the loop must undo that, which GCC does with spills.
// With AddressSanitizer, four rounds a turn take it over twenty seconds to compile.
#ifdef __SANITIZE_ADDRESS__
constexpr std::size_t kRoundsPerTurn = 1;
#else
constexpr std::size_t kRoundsPerTurn = 4;
#endif

template <typename Lane>
[[gnu::always_inline]] PQLEDGER_AVX512 inline void all_rounds(std::array<Lane, 25>& a) {
#pragma GCC unroll 1
  for (std::size_t i = 0; i < kRounds; i += kRoundsPerTurn) {
#pragma GCC unroll 4
    for (std::size_t j = 0; j < kRoundsPerTurn; ++j) {
      round(a, kRoundConstants[i + j]);
    }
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
