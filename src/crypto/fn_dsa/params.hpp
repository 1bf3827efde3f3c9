#pragma once

#include <cstddef>
#include <cstdint>

namespace pqledger::crypto::fn_dsa {

// Sections, algorithms and tables cited in this folder are those of Falcon 1.2 (1 October 2020).

inline constexpr int kQ = 12289;
inline constexpr std::size_t kMaxDegree = 1024;
inline constexpr std::size_t kSeedBytes = 48;
inline constexpr std::size_t kNonceBytes = 40;
inline constexpr std::size_t kKeyHashBytes = 64;

/// Table 3.3.
inline constexpr double kSigmaMax = 1.8205;

/// Algorithm 5, line 10, squared.
inline constexpr double kMaxSquaredGramSchmidt = 1.17 * 1.17 * kQ;

/// Section 3.11.5: the width of a coefficient of F.
inline constexpr unsigned kBigFBits = 8;

/// Table 3.3 and section 3.11.
struct Params {
  unsigned log_n;
  double sigma;
  double sigma_min;
  std::uint64_t max_squared_norm;
  unsigned fg_bits;  ///< The width of a coefficient of f or g.
  std::size_t padded_signature_bytes;
  /// No signature within the norm bound is longer. The figure is the one that liboqs declares.
  std::size_t max_signature_bytes;

  [[nodiscard]] constexpr std::size_t n() const { return std::size_t{1} << log_n; }
  [[nodiscard]] constexpr std::size_t public_key_bytes() const { return 1 + 14 * n() / 8; }
  [[nodiscard]] constexpr std::size_t secret_key_bytes() const {
    return 1 + (2 * fg_bits + kBigFBits) * n() / 8;
  }
};

inline constexpr Params kFalcon512{.log_n = 9,
                                   .sigma = 165.736617183,
                                   .sigma_min = 1.277833697,
                                   .max_squared_norm = 34'034'726,
                                   .fg_bits = 6,
                                   .padded_signature_bytes = 666,
                                   .max_signature_bytes = 752};

inline constexpr Params kFalcon1024{.log_n = 10,
                                    .sigma = 168.388571447,
                                    .sigma_min = 1.298280334,
                                    .max_squared_norm = 70'265'242,
                                    .fg_bits = 5,
                                    .padded_signature_bytes = 1280,
                                    .max_signature_bytes = 1462};

static_assert(kFalcon512.public_key_bytes() == 897 && kFalcon1024.public_key_bytes() == 1793);
static_assert(kFalcon512.secret_key_bytes() == 1281 && kFalcon1024.secret_key_bytes() == 2305);

/// Section 3.11.3: s2 as it is, or filled with zeros to a fixed length. Section 3.12: s1 and then
/// s2, each so filled.
enum class Format { compressed, padded, recoverable };

/// The largest magnitude that a signed field holds; section 3.11.5 forbids the minimal value.
[[nodiscard]] constexpr int field_limit(unsigned bits) { return (1 << (bits - 1)) - 1; }

}  // namespace pqledger::crypto::fn_dsa
