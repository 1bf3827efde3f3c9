#pragma once

#include <cstdint>
#include <optional>

#include "crypto/backend.hpp"
#include "fn_dsa/poly.hpp"

// Arithmetic in Z_q[x]/(x^n + 1). Inputs may hold any 16-bit representatives unless stated.

namespace pqledger::crypto::fn_dsa {

/// Section 3.5.
[[nodiscard]] NttPoly ntt(const Poly& a, Backend backend);

/// The coefficients are within q/2.
[[nodiscard]] Poly inverse_ntt(const NttPoly& a, Backend backend);

[[nodiscard]] NttPoly multiply(const NttPoly& a, const NttPoly& b, Backend backend);

/// Empty if `a` is not invertible, that is, if one of its values is zero modulo q.
[[nodiscard]] std::optional<NttPoly> invert(const NttPoly& a, Backend backend);

/// a - b, within q/2. In: both within q.
[[nodiscard]] Poly subtract(const Poly& a, const Poly& b, Backend backend);

/// Over the integers, without reduction.
[[nodiscard]] std::uint64_t squared_norm(const Poly& a, Backend backend);

}  // namespace pqledger::crypto::fn_dsa
