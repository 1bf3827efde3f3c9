#pragma once

#include "bls12_381/field.hpp"

namespace pqledger::crypto::bls12_381 {

/// c0 + c1 v + c2 v^2, where v^3 = xi.
struct Fp6 {
  Fp2 c0;
  Fp2 c1;
  Fp2 c2;

  friend bool operator==(const Fp6&, const Fp6&) = default;
};

/// c0 + c1 w, where w^2 = v.
struct Fp12 {
  Fp6 c0;
  Fp6 c1;

  [[nodiscard]] static Fp12 one() { return {{Fp2::one(), {}, {}}, {}}; }

  friend bool operator==(const Fp12&, const Fp12&) = default;
};

/// The value of a line in Miller's loop: w0 + w2 w^2 + w3 w^3.
struct Line {
  Fp2 w0;
  Fp2 w2;
  Fp2 w3;
};

[[nodiscard]] Fp12 operator*(const Fp12& a, const Fp12& b);
[[nodiscard]] Fp12 operator*(const Fp12& a, const Line& line);
[[nodiscard]] Fp12 square(const Fp12& a);
[[nodiscard]] Fp12 inverse(const Fp12& a);

/// a^p.
[[nodiscard]] Fp12 frobenius(const Fp12& a);

/// a^(p^6), which is the inverse in the cyclotomic subgroup, of order p^4 - p^2 + 1.
[[nodiscard]] Fp12 conjugate(const Fp12& a);

/// Only for elements of that subgroup.
[[nodiscard]] Fp12 cyclotomic_square(const Fp12& a);

}  // namespace pqledger::crypto::bls12_381
