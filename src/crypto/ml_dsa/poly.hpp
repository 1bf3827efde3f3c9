#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "ml_dsa/params.hpp"

namespace pqledger::crypto::ml_dsa {

/// An element of R_q. Each function says which representatives it takes and gives.
struct alignas(64) Poly : std::array<std::int32_t, kN> {};

/// An element of T_q, in the standard's order.
struct alignas(64) NttPoly : std::array<std::int32_t, kN> {};

/// One polynomial of h: coefficient i is bit i % 8 of byte i / 8.
using Hint = std::array<std::uint8_t, kN / 8>;

/// Calls `visit` with the index of each one, in increasing order.
void for_each_one(const Hint& hint, const auto& visit) {
  for (std::size_t byte = 0; byte < hint.size(); ++byte) {
    for (unsigned bits = hint[byte]; bits != 0; bits &= bits - 1) {
      visit(8 * byte + static_cast<std::size_t>(std::countr_zero(bits)));
    }
  }
}

// Neither operator reduces.

inline Poly& operator+=(Poly& a, const Poly& b) {
  for (std::size_t i = 0; i < kN; ++i) {
    a[i] += b[i];
  }
  return a;
}

inline Poly& operator-=(Poly& a, const Poly& b) {
  for (std::size_t i = 0; i < kN; ++i) {
    a[i] -= b[i];
  }
  return a;
}

}  // namespace pqledger::crypto::ml_dsa
