#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "crypto/backend.hpp"
#include "keccak/sponge.hpp"
#include "ml_dsa/poly.hpp"
#include "ml_dsa/rounding.hpp"
#include "pqledger/bytes.hpp"
#include "target.hpp"

namespace pqledger::crypto::ml_dsa {

/// The loops over coefficients. Each back end has the same set, giving the same integers.
struct Kernels {
  /// FIPS 204, Algorithm 41. In: (-q, q). Out: (-11 q, 11 q), as a layer adds under 5 q / 4.
  void (*ntt)(NttPoly& out, const Poly& in);

  /// The sum of a[j] b[j], divided by 2^32, for one j or more. The sum of |a[j] b[j]| must be under
  /// 2^31 q, which is over 256 q^2: enough for seven entries of A (11 q^2 each) and a pair of NTTs
  /// (121 q^2). Out: (-q, q).
  void (*dot)(NttPoly& out, std::span<const NttPoly> a, std::span<const NttPoly> b);

  /// FIPS 204, Algorithm 42, times 2^32 to make up for `dot`. In: (-q, q), so that eight layers of
  /// sums stay under 256 q < 2^31. Out: centred.
  void (*inverse_ntt)(Poly& out, const NttPoly& in);

  /// The largest absolute value. In: (-q, q).
  std::int32_t (*norm)(const Poly& a);

  /// FIPS 204, Algorithms 37 and 38. In: (-q, q).
  void (*high_bits)(Poly& out, const Poly& r, Rounding rounding);
  void (*low_bits)(Poly& out, const Poly& r, Rounding rounding);

  /// FIPS 204, Algorithm 39, given r and r + z in (-q, q). Returns the number of ones.
  std::size_t (*make_hint)(Hint& out, const Poly& r, const Poly& moved, Rounding rounding);

  /// FIPS 204, Algorithm 40. In: (-q, q).
  void (*use_hint)(Poly& out, const Hint& hint, const Poly& r, Rounding rounding);

  /// FIPS 204, Algorithm 16, at 4 or 6 bits a coefficient, as the size of `out` says.
  void (*pack_w1)(MutableBytes out, const Poly& w1);

  /// FIPS 204, Algorithm 17. The size of `out` gives the width, which is one that the standard
  /// uses, and b minus every coefficient must fit it.
  void (*bit_pack)(MutableBytes out, const Poly& w, std::int32_t b);

  /// FIPS 204, Algorithm 19: b minus each packed value. The size of `in` gives the width, which is
  /// one that the standard uses.
  void (*bit_unpack)(Poly& out, ByteView in, std::int32_t b);

  /// The loops of FIPS 204, Algorithms 30 and 31, over one block of SHAKE128 and of SHAKE256.
  /// They fill `out` from index `count` on, and return the new count. What lies past it is
  /// unspecified.
  std::size_t (*sample_uniform)(NttPoly& out, std::size_t count, StateView block);
  std::size_t (*sample_bounded)(Poly& out, std::size_t count, StateView block, std::int32_t eta);
};

extern const Kernels kPortableKernels;
#if PQLEDGER_X86_64
extern const Kernels kAvx2Kernels;
extern const Kernels kAvx512Kernels;
#endif

[[nodiscard]] inline const Kernels& kernels_for([[maybe_unused]] Backend backend) {
#if PQLEDGER_X86_64
  if (backend.avx512) {
    return kAvx512Kernels;
  }
  if (backend.avx2) {
    return kAvx2Kernels;
  }
#endif
  return kPortableKernels;
}

}  // namespace pqledger::crypto::ml_dsa
