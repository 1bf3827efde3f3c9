#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace pqledger::crypto::ml_dsa {

// FIPS 204, Table 1: what all parameter sets share.
inline constexpr std::int32_t kQ = 8380417;
inline constexpr std::size_t kN = 256;
inline constexpr unsigned kD = 13;

inline constexpr std::size_t kSeedBytes = 32;    ///< xi, rho, K and rnd.
inline constexpr std::size_t kDigestBytes = 64;  ///< tr, mu, rho' and rho''.

/// The bits that a packed coefficient takes when it has the range [0, most].
constexpr unsigned bitlen(std::int32_t most) {
  return 32 - static_cast<unsigned>(std::countl_zero(static_cast<std::uint32_t>(most)));
}

constexpr std::size_t packed_bytes(unsigned bits) { return kN / 8 * bits; }

inline constexpr unsigned kT1Bits = bitlen(kQ - 1) - kD;

/// FIPS 204, Table 1.
struct Params {
  std::string_view name;
  std::size_t k;
  std::size_t l;
  std::int32_t eta;
  std::size_t tau;
  std::size_t lambda;
  std::int32_t gamma1;
  std::int32_t gamma2;
  std::size_t omega;

  [[nodiscard]] constexpr std::int32_t beta() const { return static_cast<std::int32_t>(tau) * eta; }

  [[nodiscard]] constexpr unsigned s_bits() const { return bitlen(2 * eta); }
  [[nodiscard]] constexpr unsigned z_bits() const { return 1 + bitlen(gamma1 - 1); }
  [[nodiscard]] constexpr unsigned w1_bits() const { return bitlen((kQ - 1) / (2 * gamma2) - 1); }

  [[nodiscard]] constexpr std::size_t commitment_bytes() const { return lambda / 4; }
  [[nodiscard]] constexpr std::size_t public_key_bytes() const {
    return kSeedBytes + k * packed_bytes(kT1Bits);
  }
  [[nodiscard]] constexpr std::size_t secret_key_bytes() const {
    return 2 * kSeedBytes + kDigestBytes + (l + k) * packed_bytes(s_bits()) + k * packed_bytes(kD);
  }
  [[nodiscard]] constexpr std::size_t signature_bytes() const {
    return commitment_bytes() + l * packed_bytes(z_bits()) + omega + k;
  }
};

inline constexpr std::array<Params, 3> kParameterSets{{
    // name, k, l, eta, tau, lambda, gamma1, gamma2, omega
    {"ML-DSA-44", 4, 4, 2, 39, 128, 1 << 17, (kQ - 1) / 88, 80},
    {"ML-DSA-65", 6, 5, 4, 49, 192, 1 << 19, (kQ - 1) / 32, 55},
    {"ML-DSA-87", 8, 7, 2, 60, 256, 1 << 19, (kQ - 1) / 32, 75},
}};

// Buffers are sized for the largest set, so that one compiled body serves all three.
inline constexpr std::size_t kMaxK = std::ranges::max(kParameterSets, {}, &Params::k).k;
inline constexpr std::size_t kMaxL = std::ranges::max(kParameterSets, {}, &Params::l).l;
inline constexpr unsigned kMaxZBits =
    std::ranges::max(kParameterSets, {}, &Params::z_bits).z_bits();
inline constexpr unsigned kMaxW1Bits =
    std::ranges::max(kParameterSets, {}, &Params::w1_bits).w1_bits();

}  // namespace pqledger::crypto::ml_dsa
