#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "keccak/avx512.hpp"
#include "keccak/constants.hpp"
#include "keccak/keccak.hpp"
#include "target.hpp"

namespace pqledger::crypto {
namespace {

// The round is written once, for a Lane that is one word or a vector of four. It is inlined into
// each entry point and takes that one's instruction set. Lanes go by reference, as the convention
// for passing a vector by value depends on the instruction set.

template <unsigned Bits>
[[gnu::always_inline]] inline void rotate(std::uint64_t& lane) {
  lane = std::rotl(lane, Bits);
}

#if PQLEDGER_X86_64
using Lane4 [[gnu::vector_size(32)]] = std::uint64_t;

template <std::size_t Count, std::size_t... I>
[[gnu::always_inline]] inline void rotate_bytes(Lane4& lane, std::index_sequence<I...> /*bytes*/) {
  using Octets [[gnu::vector_size(32)]] = std::uint8_t;
  const auto octets = reinterpret_cast<Octets>(lane);
  lane = reinterpret_cast<Lane4>(
      __builtin_shufflevector(octets, octets, (I / 8 * 8 + (I + 8 - Count) % 8)...));
}

template <unsigned Bits>
[[gnu::always_inline]] inline void rotate(Lane4& lane) {
  if constexpr (Bits % 8 != 0) {
    lane = (lane << Bits) | (lane >> (64 - Bits));
  } else if constexpr (Bits != 0) {
    rotate_bytes<Bits / 8>(lane, std::make_index_sequence<32>{});
  }
}
#endif

/// Has a running sum computed here. GCC would regroup it, and spill its terms until the round's
/// end.
template <typename Lane>
[[gnu::always_inline]] inline void settle([[maybe_unused]] Lane& sum) {
#ifndef __clang__
  if constexpr (sizeof(Lane) == sizeof(std::uint64_t)) {
    asm("" : "+r"(sum));
  }
#endif
}

/// Lane (X, Y) after theta, rho and pi, where theta adds `d[x]` to column x.
template <std::size_t X, std::size_t Y, typename Lane>
[[gnu::always_inline]] inline void gather(Lane& lane, const Lane* in, const Lane* d) {
  constexpr std::size_t kColumn = (X + 3 * Y) % 5;
  lane = in[kColumn + 5 * X] ^ d[kColumn];
  rotate<keccak::kOffsets[kColumn + 5 * X]>(lane);
}

/// Row Y of a round's output. It is also added to `parity`, for the next round's theta.
template <std::size_t Y, typename Lane>
[[gnu::always_inline]] inline void row(Lane* out, Lane* parity, const Lane* in, const Lane* d,
                                       std::uint64_t constant) {
  Lane b[5];  // NOLINT(modernize-avoid-c-arrays): std::array compiles to slower code here
  gather<0, Y>(b[0], in, d);
  gather<1, Y>(b[1], in, d);
  gather<2, Y>(b[2], in, d);
  gather<3, Y>(b[3], in, d);
  gather<4, Y>(b[4], in, d);
#pragma GCC unroll 5
  for (std::size_t x = 0; x < 5; ++x) {
    Lane lane = b[x] ^ (~b[(x + 1) % 5] & b[(x + 2) % 5]);
    if (x == 0 && Y == 0) {
      lane ^= constant;
    }
    out[x + 5 * Y] = lane;
    parity[x] = Y == 0 ? lane : parity[x] ^ lane;
    settle(parity[x]);
  }
}

/// FIPS 202, section 3.3: Rnd. `parity` holds the column sums of `in`, and then those of `out`.
template <typename Lane>
[[gnu::always_inline]] inline void round(Lane* out, Lane* parity, const Lane* in,
                                         std::uint64_t constant) {
  Lane d[5];  // NOLINT(modernize-avoid-c-arrays): as above
#pragma GCC unroll 5
  for (std::size_t x = 0; x < 5; ++x) {
    d[x] = parity[(x + 1) % 5];
    rotate<1>(d[x]);
    d[x] ^= parity[(x + 4) % 5];
  }
  row<0>(out, parity, in, d, constant);
  row<1>(out, parity, in, d, constant);
  row<2>(out, parity, in, d, constant);
  row<3>(out, parity, in, d, constant);
  row<4>(out, parity, in, d, constant);
}

template <typename Lane>
[[gnu::always_inline]] inline void permute(Lane* state) {
  Lane scratch[25];  // NOLINT(modernize-avoid-c-arrays): as above
  Lane parity[5];    // NOLINT(modernize-avoid-c-arrays): as above
#pragma GCC unroll 5
  for (std::size_t x = 0; x < 5; ++x) {
    parity[x] = state[x] ^ state[x + 5] ^ state[x + 10] ^ state[x + 15] ^ state[x + 20];
  }
  // Swapping two buffers keeps the state in memory and leaves the registers to one row. With the
  // rounds unrolled, compilers try to hold all 25 lanes and spill badly.
  Lane* in = state;
  Lane* out = scratch;
#pragma GCC unroll 1
  for (const std::uint64_t constant : keccak::kRoundConstants) {
    round(out, parity, in, constant);
    std::swap(in, out);
  }
}

[[gnu::noinline]] void permute_portable(KeccakState& state) { permute(state.data()); }

template <std::size_t Ways>
void permute_each(KeccakStates<Ways>& states) {
  for (std::size_t j = 0; j < Ways; ++j) {
    KeccakState state;
    for (std::size_t i = 0; i < state.size(); ++i) {
      state[i] = states.lanes[i][j];
    }
    permute_portable(state);
    for (std::size_t i = 0; i < state.size(); ++i) {
      states.lanes[i][j] = state[i];
    }
  }
}

#if PQLEDGER_X86_64
PQLEDGER_AVX2 void permute_bmi(KeccakState& state) { permute(state.data()); }

PQLEDGER_AVX2 void permute_avx2(KeccakState4& states) {
  permute(reinterpret_cast<Lane4*>(&states));
}
#endif

}  // namespace

void keccak_permute(KeccakState& state, [[maybe_unused]] Backend backend) {
#if PQLEDGER_X86_64
  if (backend.avx512) {
    keccak::permute_avx512(state);
    return;
  }
  if (backend.avx2) {
    permute_bmi(state);
    return;
  }
#endif
  permute_portable(state);
}

void keccak_permute(KeccakState4& states, [[maybe_unused]] Backend backend) {
#if PQLEDGER_X86_64
  if (backend.avx512) {
    keccak::permute_avx512(states);
    return;
  }
  if (backend.avx2) {
    permute_avx2(states);
    return;
  }
#endif
  permute_each(states);
}

void keccak_permute(KeccakState8& states, [[maybe_unused]] Backend backend) {
#if PQLEDGER_X86_64
  if (backend.avx512) {
    keccak::permute_avx512(states);
    return;
  }
#endif
  permute_each(states);
}

}  // namespace pqledger::crypto
