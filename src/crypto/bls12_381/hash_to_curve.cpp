#include "bls12_381/hash_to_curve.hpp"

#include <algorithm>

#include "pqledger/error.hpp"
#include "sha2/sha2.hpp"

namespace pqledger::crypto::bls12_381 {
namespace {

struct Coefficient {
  Limbs c0;
  Limbs c1;
};

/// The 3-isogeny of appendix E.3, with the constant terms first.
using Cubic = std::array<Coefficient, 4>;

constexpr Cubic kXNumerator{{
    {limbs_of("5c759507e8e333ebb5b7a9a47d7ed8532c52d39fd3a042a"
              "88b58423c50ae15d5c2638e343d9c71c6238aaaaaaaa97d6"),
     limbs_of("5c759507e8e333ebb5b7a9a47d7ed8532c52d39fd3a042a"
              "88b58423c50ae15d5c2638e343d9c71c6238aaaaaaaa97d6")},
    {limbs_of("0"), limbs_of("11560bf17baa99bc32126fced787c88f984f87adf7ae0c7f"
                             "9a208c6b4f20a4181472aaa9cb8d555526a9ffffffffc71a")},
    {limbs_of("11560bf17baa99bc32126fced787c88f984f87adf7ae0c7f"
              "9a208c6b4f20a4181472aaa9cb8d555526a9ffffffffc71e"),
     limbs_of("8ab05f8bdd54cde190937e76bc3e447cc27c3d6fbd7063f"
              "cd104635a790520c0a395554e5c6aaaa9354ffffffffe38d")},
    {limbs_of("171d6541fa38ccfaed6dea691f5fb614cb14b4e7f4e810aa"
              "22d6108f142b85757098e38d0f671c7188e2aaaaaaaa5ed1"),
     limbs_of("0")},
}};

constexpr Cubic kXDenominator{{
    {limbs_of("0"), limbs_of("1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf"
                             "6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaa63")},
    {limbs_of("c"), limbs_of("1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf"
                             "6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaa9f")},
    {limbs_of("1"), limbs_of("0")},
    {limbs_of("0"), limbs_of("0")},
}};

constexpr Cubic kYNumerator{{
    {limbs_of("1530477c7ab4113b59a4c18b076d11930f7da5d4a07f649b"
              "f54439d87d27e500fc8c25ebf8c92f6812cfc71c71c6d706"),
     limbs_of("1530477c7ab4113b59a4c18b076d11930f7da5d4a07f649b"
              "f54439d87d27e500fc8c25ebf8c92f6812cfc71c71c6d706")},
    {limbs_of("0"), limbs_of("5c759507e8e333ebb5b7a9a47d7ed8532c52d39fd3a042a"
                             "88b58423c50ae15d5c2638e343d9c71c6238aaaaaaaa97be")},
    {limbs_of("11560bf17baa99bc32126fced787c88f984f87adf7ae0c7f"
              "9a208c6b4f20a4181472aaa9cb8d555526a9ffffffffc71c"),
     limbs_of("8ab05f8bdd54cde190937e76bc3e447cc27c3d6fbd7063f"
              "cd104635a790520c0a395554e5c6aaaa9354ffffffffe38f")},
    {limbs_of("124c9ad43b6cf79bfbf7043de3811ad0761b0f37a1e26286"
              "b0e977c69aa274524e79097a56dc4bd9e1b371c71c718b10"),
     limbs_of("0")},
}};

constexpr Cubic kYDenominator{{
    {limbs_of("1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf"
              "6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffa8fb"),
     limbs_of("1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf"
              "6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffa8fb")},
    {limbs_of("0"), limbs_of("1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf"
                             "6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffa9d3")},
    {limbs_of("12"), limbs_of("1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf"
                              "6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaa99")},
    {limbs_of("1"), limbs_of("0")},
}};

Fp2 element(const Coefficient& value) { return {Fp::of(value.c0), Fp::of(value.c1)}; }

Fp2 evaluate(const Cubic& cubic, const Fp2& x) {
  return ((element(cubic[3]) * x + element(cubic[2])) * x + element(cubic[1])) * x +
         element(cubic[0]);
}

/// Section 4.1.
bool sgn0(const Fp2& a) { return ((is_zero(a.c0) ? a.c1 : a.c0).integer()[0] & 1U) != 0; }

/// Section 6.6.2, onto the isogenous curve y^2 = x^3 + ax + b.
Affine2 simplified_swu(const Fp2& u) {
  static const Fp2 a = element({{0}, {240}});
  static const Fp2 b = element({{1012}, {1012}});
  static const Fp2 z = -element({{2}, {1}});
  const auto g = [](const Fp2& x) { return (square(x) + a) * x + b; };

  const Fp2 zu2 = z * square(u);
  const Fp2 t = square(zu2) + zu2;
  const Fp2 x1 = b * (t + Fp2::one()) * inverse(a * (is_zero(t) ? z : -t));
  const Fp2 x = is_square(g(x1)) ? x1 : zu2 * x1;
  const Fp2 y = square_root(g(x)).value();
  return {x, sgn0(u) == sgn0(y) ? y : -y};
}

/// Appendix G.3: (z^2 - z - 1) P + (z - 1) psi(P) + psi(psi(2P)).
Point2 clear_cofactor(const Point2& point) {
  const Point2 inner = psi(point) + -point.times_minus_z();
  return psi(psi(point.doubled())) + -(inner.times_minus_z() + inner + point);
}

/// 64 big-endian bytes, modulo p.
Fp reduce_bytes(ByteView bytes) {
  return *Fp::read(bytes.first(32)) * Fp::of({0, 0, 0, 0, 1}) + *Fp::read(bytes.last(32));
}

}  // namespace

void expand_message_xmd(ByteView message, ByteView tag, MutableBytes out, Backend backend) {
  if (out.size() > 255 * Sha256::kDigestBytes) {
    throw InputError("expand_message_xmd gives at most 8,160 bytes");
  }
  Sha256::Digest short_tag{};
  if (tag.size() > 255) {
    constexpr std::string_view kPrefix = "H2C-OVERSIZE-DST-";  // Section 5.3.3.
    short_tag = Sha256(backend).update(Bytes(kPrefix.begin(), kPrefix.end())).update(tag).digest();
    tag = short_tag;
  }
  const auto finish = [&](Sha256& hash, std::size_t index) {
    return hash.update(std::array{static_cast<std::uint8_t>(index)})
        .update(tag)
        .update(std::array{static_cast<std::uint8_t>(tag.size())})
        .digest();
  };
  const std::array length{static_cast<std::uint8_t>(out.size() >> 8U),
                          static_cast<std::uint8_t>(out.size())};
  constexpr std::array<std::uint8_t, Sha256::kBlockBytes> kPadding{};
  const Sha256::Digest first =
      finish(Sha256(backend).update(kPadding).update(message).update(length), 0);
  Sha256::Digest block{};
  for (std::size_t index = 1; !out.empty(); ++index) {
    for (std::size_t i = 0; i < block.size(); ++i) {
      block[i] ^= first[i];
    }
    block = finish(Sha256(backend).update(block), index);
    const std::size_t count = std::min(out.size(), block.size());
    std::copy_n(block.begin(), count, out.begin());
    out = out.subspan(count);
  }
}

std::array<Fp2, 2> hash_to_field(ByteView message, ByteView tag, Backend backend) {
  std::array<std::uint8_t, 256> bytes{};
  expand_message_xmd(message, tag, bytes, backend);
  const auto part = [&](std::size_t i) {
    return reduce_bytes(ByteView(bytes).subspan(64 * i, 64));
  };
  return {Fp2{part(0), part(1)}, Fp2{part(2), part(3)}};
}

Point2 map_to_curve(const Fp2& u) {
  const auto [x, y] = simplified_swu(u);
  const Fp2 x_denominator = evaluate(kXDenominator, x);
  const Fp2 y_denominator = evaluate(kYDenominator, x);
  const Fp2 z = x_denominator * y_denominator;
  return {evaluate(kXNumerator, x) * y_denominator * z,
          y * evaluate(kYNumerator, x) * x_denominator * square(z), z};
}

Point2 hash_to_g2(ByteView message, ByteView tag, Backend backend) {
  const auto [u0, u1] = hash_to_field(message, tag, backend);
  return clear_cofactor(map_to_curve(u0) + map_to_curve(u1));
}

}  // namespace pqledger::crypto::bls12_381
