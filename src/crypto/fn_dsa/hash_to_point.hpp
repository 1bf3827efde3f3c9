#pragma once

#include <cstddef>
#include <span>

#include "crypto/backend.hpp"
#include "fn_dsa/poly.hpp"
#include "keccak/sponge.hpp"
#include "pqledger/bytes.hpp"

namespace pqledger::crypto::fn_dsa {

/// Algorithm 3 (HashToPoint) of nonce || message, as a sponge that can share a wide permutation.
class PointSponge final : public Sponge {
 public:
  /// `input` is the nonce and the message. The list too must outlive the run.
  PointSponge(std::span<const ByteView, 2> input, std::size_t n, Backend backend)
      : Sponge(kShake256Rate, std::span<const ByteView>(input)),
        c_(n, Unset{}),
        backend_(backend) {}

  /// After the run. The coefficients are in [0, q).
  [[nodiscard]] const Poly& point() const { return c_; }

 private:
  bool consume(StateView block) override;

  Poly c_;
  std::size_t filled_ = 0;
  Backend backend_;
};

/// One such sponge, run alone.
[[nodiscard]] Poly hash_to_point(ByteView nonce, ByteView message, std::size_t n, Backend backend);

}  // namespace pqledger::crypto::fn_dsa
