#include "bls12_381/tower.hpp"

namespace pqledger::crypto::bls12_381 {
namespace {

struct WideFp6 {
  WideFp2 c0;
  WideFp2 c1;
  WideFp2 c2;
};

Fp6 operator+(const Fp6& a, const Fp6& b) { return {a.c0 + b.c0, a.c1 + b.c1, a.c2 + b.c2}; }
Fp6 operator-(const Fp6& a, const Fp6& b) { return {a.c0 - b.c0, a.c1 - b.c1, a.c2 - b.c2}; }
Fp6 operator-(const Fp6& a) { return {-a.c0, -a.c1, -a.c2}; }
Fp6 reduce(const WideFp6& a) { return {reduce(a.c0), reduce(a.c1), reduce(a.c2)}; }

WideFp6 operator-(const WideFp6& a, const WideFp6& b) {
  return {a.c0 - b.c0, a.c1 - b.c1, a.c2 - b.c2};
}

/// a + bv, reduced or not.
template <typename Sextic>
Sextic plus_v_times(const Sextic& a, const Sextic& b) {
  return {a.c0 + times_xi(b.c2), a.c1 + b.c0, a.c2 + b.c1};
}

/// Karatsuba's six products.
WideFp6 multiply_wide(const Fp6& a, const Fp6& b) {
  const WideFp2 t0 = multiply_wide(a.c0, b.c0);
  const WideFp2 t1 = multiply_wide(a.c1, b.c1);
  const WideFp2 t2 = multiply_wide(a.c2, b.c2);
  return {t0 + times_xi(multiply_wide(a.c1 + a.c2, b.c1 + b.c2) - t1 - t2),
          multiply_wide(a.c0 + a.c1, b.c0 + b.c1) - t0 - t1 + times_xi(t2),
          multiply_wide(a.c0 + a.c2, b.c0 + b.c2) - t0 - t2 + t1};
}

/// a (b0 + b1 v), in five products.
WideFp6 multiply_wide(const Fp6& a, const Fp2& b0, const Fp2& b1) {
  const WideFp2 t0 = multiply_wide(a.c0, b0);
  const WideFp2 t1 = multiply_wide(a.c1, b1);
  return {t0 + multiply_wide(times_xi(a.c2), b1), multiply_wide(a.c0 + a.c1, b0 + b1) - t0 - t1,
          t1 + multiply_wide(a.c2, b0)};
}

Fp6 operator*(const Fp6& a, const Fp6& b) { return reduce(multiply_wide(a, b)); }

/// The product of the two other conjugates, over the norm.
Fp6 inverse(const Fp6& a) {
  const Fp2 c0 = square(a.c0) - times_xi(a.c1 * a.c2);
  const Fp2 c1 = times_xi(square(a.c2)) - a.c0 * a.c1;
  const Fp2 c2 = square(a.c1) - a.c0 * a.c2;
  const Fp2 scale = inverse(a.c0 * c0 + times_xi(a.c2 * c1 + a.c1 * c2));
  return {c0 * scale, c1 * scale, c2 * scale};
}

/// c0 + c1 s, where s = w^3.
struct Fp4 {
  Fp2 c0;
  Fp2 c1;
};

Fp4 square_in_fp4(const Fp2& c0, const Fp2& c1) {
  const WideFp2 t0 = square_wide(c0);
  const WideFp2 t1 = square_wide(c1);
  return {reduce(t0 + times_xi(t1)), reduce(square_wide(c0 + c1) - t0 - t1)};
}

Fp2 thrice_minus_twice(const Fp2& a, const Fp2& b) { return twice(a - b) + a; }
Fp2 thrice_plus_twice(const Fp2& a, const Fp2& b) { return twice(a + b) + a; }

}  // namespace

Fp12 operator*(const Fp12& a, const Fp12& b) {
  const WideFp6 t0 = multiply_wide(a.c0, b.c0);
  const WideFp6 t1 = multiply_wide(a.c1, b.c1);
  return {reduce(plus_v_times(t0, t1)), reduce(multiply_wide(a.c0 + a.c1, b.c0 + b.c1) - t0 - t1)};
}

/// The line is (w0 + w2 v) + (w3 v) w, so 13 products in Fp2 do for 18.
Fp12 operator*(const Fp12& a, const Line& line) {
  const WideFp6 t0 = multiply_wide(a.c0, line.w0, line.w2);
  const WideFp6 t1{multiply_wide(times_xi(a.c1.c2), line.w3), multiply_wide(a.c1.c0, line.w3),
                   multiply_wide(a.c1.c1, line.w3)};
  return {reduce(plus_v_times(t0, t1)),
          reduce(multiply_wide(a.c0 + a.c1, line.w0, line.w2 + line.w3) - t0 - t1)};
}

Fp12 square(const Fp12& a) {
  const Fp6 cross = a.c0 * a.c1;
  return {(a.c0 + a.c1) * plus_v_times(a.c0, a.c1) - plus_v_times(cross, cross), cross + cross};
}

Fp12 inverse(const Fp12& a) {
  const Fp6 scale = inverse(plus_v_times(a.c0 * a.c0, -(a.c1 * a.c1)));
  return {a.c0 * scale, -(a.c1 * scale)};
}

Fp12 frobenius(const Fp12& a) {
  const auto image = [](const Fp2& c, std::size_t k) { return conjugate(c) * frobenius_factor(k); };
  return {{conjugate(a.c0.c0), image(a.c0.c1, 2), image(a.c0.c2, 4)},
          {image(a.c1.c0, 1), image(a.c1.c1, 3), image(a.c1.c2, 5)}};
}

Fp12 conjugate(const Fp12& a) { return {a.c0, -a.c1}; }

/// Granger and Scott, "Faster squaring in the cyclotomic subgroup of sixth degree extensions"
/// (PKC 2010). Over Fp4, with ' for its conjugate, the square of A + Bw + Cw^2 is
/// (3A^2 - 2A') + (3sC^2 + 2B')w + (3B^2 - 2C')w^2.
Fp12 cyclotomic_square(const Fp12& a) {
  const Fp4 aa = square_in_fp4(a.c0.c0, a.c1.c1);
  const Fp4 bb = square_in_fp4(a.c1.c0, a.c0.c2);
  const Fp4 cc = square_in_fp4(a.c0.c1, a.c1.c2);
  return {{thrice_minus_twice(aa.c0, a.c0.c0), thrice_minus_twice(bb.c0, a.c0.c1),
           thrice_minus_twice(cc.c0, a.c0.c2)},
          {thrice_plus_twice(times_xi(cc.c1), a.c1.c0), thrice_plus_twice(aa.c1, a.c1.c1),
           thrice_plus_twice(bb.c1, a.c1.c2)}};
}

}  // namespace pqledger::crypto::bls12_381
