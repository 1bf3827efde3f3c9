#include "fn_dsa/verify.hpp"

#include "fn_dsa/ring.hpp"

namespace pqledger::crypto::fn_dsa {

bool is_short(const Params& params, const Poly& s1, const Poly& s2, Backend backend) {
  return squared_norm(s1, backend) + squared_norm(s2, backend) <= params.max_squared_norm;
}

bool verify_signature(const Params& params, const NttPoly& h, const Poly& c,
                      const SignatureFields& signature, Backend backend) {
  Poly s2(params.n(), Unset{});
  if (!decode_field(params, signature.s2, s2, backend)) {
    return false;
  }
  const Poly s2_h = inverse_ntt(multiply(ntt(s2, backend), h, backend), backend);
  return is_short(params, subtract(c, s2_h, backend), s2, backend);
}

std::optional<Poly> recover_key(const Params& params, const Poly& c,
                                const SignatureFields& signature, Backend backend) {
  Poly s1(params.n(), Unset{});
  Poly s2(params.n(), Unset{});
  if (!decode_field(params, signature.s1, s1, backend) ||
      !decode_field(params, signature.s2, s2, backend) || !is_short(params, s1, s2, backend)) {
    return std::nullopt;
  }
  const auto s2_inverse = invert(ntt(s2, backend), backend);
  if (!s2_inverse) {
    return std::nullopt;
  }
  return inverse_ntt(multiply(ntt(subtract(c, s1, backend), backend), *s2_inverse, backend),
                     backend);
}

}  // namespace pqledger::crypto::fn_dsa
