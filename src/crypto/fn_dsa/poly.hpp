#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>

#include "fn_dsa/params.hpp"

namespace pqledger::crypto::fn_dsa {

/// Marks a polynomial whose every value will be written before it is read.
struct Unset {};

/// n 16-bit values, at first zero, held without the heap. n is a power of two from 32 to 1024.
template <typename Domain>
class BasicPoly {
 public:
  BasicPoly(std::size_t n, Unset /*tag*/) : size_(n) { assert(n <= kMaxDegree); }
  explicit BasicPoly(std::size_t n) : BasicPoly(n, Unset{}) { std::fill_n(begin(), n, 0); }

  // The room beyond the n values is never read.
  BasicPoly(const BasicPoly& other) : size_(other.size_) {
    std::copy_n(other.begin(), size_, begin());
  }
  BasicPoly& operator=(const BasicPoly& other) {
    if (this != &other) {
      size_ = other.size_;
      std::copy_n(other.begin(), size_, begin());
    }
    return *this;
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::int16_t* begin() { return values_.data(); }
  [[nodiscard]] std::int16_t* end() { return values_.data() + size_; }
  [[nodiscard]] const std::int16_t* begin() const { return values_.data(); }
  [[nodiscard]] const std::int16_t* end() const { return values_.data() + size_; }
  std::int16_t& operator[](std::size_t i) { return values_[i]; }
  const std::int16_t& operator[](std::size_t i) const { return values_[i]; }

  friend bool operator==(const BasicPoly& a, const BasicPoly& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end());
  }

 private:
  alignas(32) std::array<std::int16_t, kMaxDegree> values_;
  std::size_t size_;
};

/// An element of Z[x]/(x^n + 1), or any representative of one modulo q.
using Poly = BasicPoly<struct CoefficientDomain>;

/// Its values modulo q at the roots of x^n + 1, as any representatives.
using NttPoly = BasicPoly<struct NttDomain>;

/// s1 + s2 h = c modulo q, within the norm bound.
struct ShortVector {
  Poly s1;
  Poly s2;
};

/// The part of the NTRU basis that is stored (section 3.11.5). `big_f` is the specification's F.
struct SecretKey {
  Poly f;
  Poly g;
  Poly big_f;
};

}  // namespace pqledger::crypto::fn_dsa
