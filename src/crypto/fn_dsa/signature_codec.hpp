#pragma once

#include <cstddef>
#include <optional>

#include "crypto/backend.hpp"
#include "fn_dsa/params.hpp"
#include "fn_dsa/poly.hpp"
#include "pqledger/bytes.hpp"

namespace pqledger::crypto::fn_dsa {

/// The largest magnitude of a compressed coefficient. Algorithm 18 sets no limit, but
/// section 3.11.3 sets this one for the uncompressed form, and liboqs applies it to both.
inline constexpr int kMaxCoefficient = 2047;

/// Algorithm 17 (Compress), without padding beyond the last byte. Returns the bytes written; empty,
/// with `out` untouched, if a coefficient is out of range or `out` is too short.
[[nodiscard]] std::optional<std::size_t> compress(const Poly& s, MutableBytes out);

/// Algorithm 18 (Decompress) of s.size() coefficients. Returns the bytes that they take; empty
/// unless `in` is exactly what `compress` writes for some polynomial, then any number of zero
/// bytes, and no longer than the longest signature.
[[nodiscard]] std::optional<std::size_t> decompress(ByteView in, Poly& s, Backend backend);

/// The header byte and the nonce.
inline constexpr std::size_t kPrefixBytes = 1 + kNonceBytes;

/// The length of the longest signature.
[[nodiscard]] constexpr std::size_t signature_capacity(const Params& params, Format format) {
  if (format == Format::recoverable) {
    return 2 * params.padded_signature_bytes - kPrefixBytes;
  }
  return format == Format::padded ? params.padded_signature_bytes : params.max_signature_bytes;
}

/// Section 3.11.3. `out` has room for the longest signature. Returns the length; empty if what the
/// format carries of `s` does not fit.
[[nodiscard]] std::optional<std::size_t> encode_signature(const Params& params, Format format,
                                                          ByteView nonce, const ShortVector& s,
                                                          MutableBytes out);

/// Views into a signature.
struct SignatureFields {
  ByteView nonce;
  ByteView s1;  ///< Empty unless the format is recoverable.
  ByteView s2;
};

/// Empty for a wrong header, or a length that the format does not allow.
[[nodiscard]] std::optional<SignatureFields> split_signature(const Params& params, Format format,
                                                             ByteView in);

/// Sets `s` from one field; false if that is malformed. Only a field of the padded length may end
/// with zero bytes, so the compressed format also takes the padded form, as section 3.11.3 has it.
[[nodiscard]] bool decode_field(const Params& params, ByteView field, Poly& s, Backend backend);

}  // namespace pqledger::crypto::fn_dsa
