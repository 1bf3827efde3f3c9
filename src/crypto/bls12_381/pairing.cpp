#include "bls12_381/pairing.hpp"

#include <vector>

namespace pqledger::crypto::bls12_381 {
namespace {

/// A multiple (x / z, y / z) of q, with the formulas of Costello, Lange and Naehrig (PKC 2010).
///
/// The twist's (x, y) is (x / w^2, y / w^3) on the curve. So a line through it with slope m on the
/// twist, taken at p and times w^3, is (mx - y) - m p.x w^2 + p.y w^3. The final exponentiation
/// removes w^3 and any factor from Fp2, such as the denominator of m.
class Walk {
 public:
  explicit Walk(const PairingInput& input)
      : q_(input.q),
        minus_px_(-input.p.x),
        minus_3px_(thrice(minus_px_)),
        py_(input.p.y),
        x_(q_.x),
        y_(q_.y),
        z_(Fp2::one()) {}

  Line tangent() {
    const Fp2 y2 = square(y_);
    const Fp2 z2 = square(z_);
    const Fp2 x2 = square(x_);
    const Fp2 three_bz2 = thrice(twice(twice(times_xi(z2))));
    const Fp2 nine_bz2 = thrice(three_bz2);
    const Fp2 two_yz = square(y_ + z_) - y2 - z2;
    x_ = (square(x_ + y_) - x2 - y2) * (y2 - nine_bz2);
    y_ = square(y2 + nine_bz2) - thrice(square(twice(three_bz2)));
    z_ = twice(twice(y2 * two_yz));
    return {y2 - three_bz2, x2 * minus_3px_, two_yz * py_};
  }

  Line chord() {
    const Fp2 dy = y_ - q_.y * z_;
    const Fp2 dx = x_ - q_.x * z_;
    const Fp2 dx2 = square(dx);
    const Fp2 dx3 = dx2 * dx;
    const Fp2 scaled_x = x_ * dx2;
    const Fp2 sum_x = dx3 + z_ * square(dy) - twice(scaled_x);
    x_ = dx * sum_x;
    y_ = dy * (scaled_x - sum_x) - dx3 * y_;
    z_ = z_ * dx3;
    return {dy * q_.x - dx * q_.y, dy * minus_px_, dx * py_};
  }

  /// Whether it stands at -psi(q). A step that these formulas do not cover, which only a point of
  /// small order can meet, leaves z zero for good.
  [[nodiscard]] bool proves_membership() const {
    const Point2 reached{x_ * z_, y_ * square(z_), z_};
    return !reached.is_identity() && (reached + psi(Point2::of(q_))).is_identity();
  }

 private:
  Affine2 q_;
  Fp minus_px_;
  Fp minus_3px_;
  Fp py_;
  Fp2 x_;
  Fp2 y_;
  Fp2 z_;
};

/// In the cyclotomic subgroup.
Fp12 power_z(const Fp12& base) {
  Fp12 power = base;
  for (std::size_t bit = 63; bit-- > 0;) {
    power = cyclotomic_square(power);
    if (((kMinusZ >> bit) & 1U) != 0) {
      power = power * base;
    }
  }
  return conjugate(power);
}

}  // namespace

std::optional<Fp12> miller_loop(std::span<const PairingInput> inputs) {
  std::vector<Walk> walks;
  walks.reserve(inputs.size());
  for (const PairingInput& input : inputs) {
    if (!input.q.is_identity()) {
      walks.emplace_back(input);
    }
  }
  Fp12 value = Fp12::one();
  for (std::size_t bit = 63; bit-- > 0;) {
    value = square(value);
    for (Walk& walk : walks) {
      value = value * walk.tangent();
      if (((kMinusZ >> bit) & 1U) != 0) {
        value = value * walk.chord();
      }
    }
  }
  for (const Walk& walk : walks) {
    if (!walk.proves_membership()) {
      return std::nullopt;
    }
  }
  return conjugate(value);
}

/// The power (p^6 - 1)(p^2 + 1) leads into the cyclotomic subgroup. The rest is Hayashida, Hayasaka
/// and Teruya's (2020): 3 (p^4 - p^2 + 1) / r = (z - 1)^2 (z + p) (z^2 + p^2 - 1) + 3.
Fp12 final_exponentiation(const Fp12& value) {
  const Fp12 unitary = conjugate(value) * inverse(value);
  const Fp12 base = frobenius(frobenius(unitary)) * unitary;
  Fp12 power = power_z(base) * conjugate(base);
  power = power_z(power) * conjugate(power);
  power = power_z(power) * frobenius(power);
  power = power_z(power_z(power)) * frobenius(frobenius(power)) * conjugate(power);
  return power * cyclotomic_square(base) * base;
}

}  // namespace pqledger::crypto::bls12_381
