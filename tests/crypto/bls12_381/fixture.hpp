#pragma once

#include <gmpxx.h>
#include <gtest/gtest.h>

#include "base/random.hpp"
#include "bls12_381/curve.hpp"

namespace pqledger::crypto::bls12_381 {

/// The curve's numbers from its parameter alone (Barreto, Lynn and Scott, 2002).
struct Numbers {
  mpz_class z{"-d201000000010000", 16};
  mpz_class r = z * z * z * z - z * z + 1;
  mpz_class p = (z - 1) * (z - 1) * r / 3 + z;
};

/// Runs with the best kernels, which are compared with the portable ones apart.
class Bls : public ::testing::Test, public Numbers {
 public:
  KernelScope scope{kernels_for(Backend::best())};
  Rng rng{381};

  Fp any_fp() { return *Fp::read(rng.bytes(47)) * *Fp::read(rng.bytes(47)); }
  Fp2 any_fp2() { return {any_fp(), any_fp()}; }
};

/// Double and add, or square and multiply.
template <typename T, typename Operation>
T repeat(const T& base, const mpz_class& count, T total, Operation operation) {
  for (std::size_t bit = mpz_sizeinbase(count.get_mpz_t(), 2); bit-- > 0;) {
    total = operation(total, total);
    if (mpz_tstbit(count.get_mpz_t(), bit) != 0) {
      total = operation(total, base);
    }
  }
  return total;
}

template <typename Field>
Field power(const Field& base, const mpz_class& exponent) {
  return repeat(base, exponent, Field::one(), [](const Field& a, const Field& b) { return a * b; });
}

template <typename Field>
Affine<Field> times(const Affine<Field>& point, const mpz_class& count) {
  return repeat(Point<Field>::of(point), count, Point<Field>{}, std::plus{}).affine();
}

}  // namespace pqledger::crypto::bls12_381
