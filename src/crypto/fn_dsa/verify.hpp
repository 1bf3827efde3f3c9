#pragma once

#include <optional>

#include "crypto/backend.hpp"
#include "fn_dsa/params.hpp"
#include "fn_dsa/poly.hpp"
#include "fn_dsa/signature_codec.hpp"

namespace pqledger::crypto::fn_dsa {

/// Algorithm 16, line 6.
[[nodiscard]] bool is_short(const Params& params, const Poly& s1, const Poly& s2, Backend backend);

// Both take c, the point that the nonce and the message hash to, so that a batch can hash in lanes.

/// Algorithm 16 (Verify) from line 2, given the transform of the public key.
[[nodiscard]] bool verify_signature(const Params& params, const NttPoly& h, const Poly& c,
                                    const SignatureFields& signature, Backend backend);

/// Section 3.12: h = (c - s1) / s2, within q/2. Empty if a field is malformed, if (s1, s2) is not
/// short or if s2 is not invertible.
[[nodiscard]] std::optional<Poly> recover_key(const Params& params, const Poly& c,
                                              const SignatureFields& signature, Backend backend);

}  // namespace pqledger::crypto::fn_dsa
