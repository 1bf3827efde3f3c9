#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace pqledger::crypto::keccak {

inline constexpr std::size_t kRounds = 24;

/// FIPS 202, Algorithms 5 and 6: the constants of iota.
inline constexpr auto kRoundConstants = [] {
  std::array<std::uint64_t, kRounds> constants{};
  unsigned lfsr = 1;
  for (auto& constant : constants) {
    for (unsigned j = 0; j < 7; ++j) {
      constant |= std::uint64_t{lfsr & 1U} << ((1U << j) - 1);
      lfsr = (lfsr << 1U) ^ ((lfsr >> 7U) * 0x171U);
    }
  }
  return constants;
}();

/// FIPS 202, Algorithm 2: the offsets of rho.
inline constexpr auto kOffsets = [] {
  std::array<unsigned, 25> offsets{};
  unsigned x = 1;
  unsigned y = 0;
  for (unsigned t = 0; t < 24; ++t) {
    offsets[x + 5 * y] = (t + 1) * (t + 2) / 2 % 64;
    x = std::exchange(y, (2 * x + 3 * y) % 5);
  }
  return offsets;
}();

}  // namespace pqledger::crypto::keccak
