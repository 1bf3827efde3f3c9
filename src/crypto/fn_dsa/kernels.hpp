#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "crypto/backend.hpp"
#include "fn_dsa/params.hpp"
#include "pqledger/bytes.hpp"
#include "target.hpp"

namespace pqledger::crypto::fn_dsa {

using Values = std::span<std::int16_t>;
using ConstValues = std::span<const std::int16_t>;

inline constexpr std::size_t kLanes = 16;

/// 1/q modulo 2^16, for Montgomery products with R = 2^16.
inline constexpr std::int16_t kQInverse = -12287;
static_assert((kQ * kQInverse - 1) % 65536 == 0);

/// The cheap reduction x - q round(3 x / 2^15) is largest at x = 27307, where it is x - 3 q.
inline constexpr int kReducedBound = 3 * kQ - 27307;

/// A Montgomery product of any value and one within q/2 is at most (2^15 q/2 + 2^15 q) / 2^16.
inline constexpr int kProductBound = 3 * kQ / 4 + 1;

static_assert(kProductBound <= kReducedBound && 2 * kReducedBound < 32768);

/// Algorithm 3, line 7: 16-bit words from this one up are discarded.
inline constexpr int kUniformLimit = 65536 / kQ * kQ;

/// The loops over whole polynomials. Every set gives the same values. Unless stated, inputs may be
/// any 16-bit values, and the spans have one size, a multiple of 2 * kLanes.
struct Kernels {
  /// With a = in[i], b = in[i + n/2] and w = roots[i mod roots.size()]: out[2i] = a + b w / R and
  /// out[2i + 1] = a - b w / R. The roots are within q/2, and their count is a power of two from
  /// kLanes up. `in` and `out` do not overlap.
  void (*forward_layer)(ConstValues in, ConstValues roots, Values out);

  /// With a = in[2i] and b = in[2i + 1]: out[i] = a + b and out[i + n/2] = (a - b) w / R.
  /// In and out: within kReducedBound. Otherwise as forward_layer.
  void (*inverse_layer)(ConstValues in, ConstValues roots, Values out);

  /// a = a b / R. The two may be the same span.
  void (*multiply)(Values a, ConstValues b);

  /// a = a factor / R. In: factor within q/2. Out: within kProductBound.
  void (*scale)(Values a, std::int16_t factor);

  /// Replaces each value by its representative within q/2.
  void (*centre)(Values a);

  /// The exact sum of squares.
  std::uint64_t (*squared_norm)(ConstValues a);

  /// Section 3.11.4: reads 14 bits a value, and tells whether all are below q.
  bool (*unpack_residues)(ByteView in, Values out);

  /// Algorithm 3, lines 6 to 9, on every big-endian word of `in`; returns how many were kept. `out`
  /// has room for all the words, of which there may be any number. Its unused part is unspecified.
  std::size_t (*keep_uniform)(ByteView in, Values out);

  /// For each j where ends[j] is not zero, appends a mark: its high byte is the 8 bits of `in` that
  /// follow the first 8 j + ends[j], and its low byte is that count modulo 256. Returns how many
  /// there are. In: ends[j] <= 8; `ends` and `out` have one size, a multiple of kLanes, and `in`
  /// one byte more. The unused part of `out` is unspecified.
  std::size_t (*mark_heads)(ByteView in, ByteView ends, Values out);
};

extern const Kernels kPortableKernels;
#if PQLEDGER_X86_64
extern const Kernels kAvx2Kernels;
#endif

[[nodiscard]] inline const Kernels& kernels_for([[maybe_unused]] Backend backend) {
#if PQLEDGER_X86_64
  if (backend.avx2) {
    return kAvx2Kernels;
  }
#endif
  return kPortableKernels;
}

}  // namespace pqledger::crypto::fn_dsa
