#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "keccak/keccak.hpp"
#include "keccak/sponge.hpp"
#include "ml_dsa/instance.hpp"

// FIPS 204, section 7.3. Each sampler is a Sponge, and writes its result as it runs.

namespace pqledger::crypto::ml_dsa {

/// The function H.
using Hash = Shake256Sponge;

/// Algorithm 29, times `scale`.
class SampleInBall final : public Sponge {
 public:
  SampleInBall(Poly& c, ByteView seed, std::size_t tau, std::int32_t scale)
      : Sponge(kShake256Rate, seed), c_(c), next_(kN - tau), scale_(scale) {}

 private:
  bool consume(StateView block) override;

  Poly& c_;
  std::size_t next_;
  std::int32_t scale_;
  std::optional<std::uint64_t> signs_;
};

inline constexpr std::size_t kMaxRiders = 2;

/// Algorithm 32. Entry (r, s) goes to `matrix[r * columns + s]`, with coefficients in [0, q).
/// Up to kMaxRiders other sponges, the `riders`, run in the same permutations.
void expand_a(const Instance& instance, std::span<NttPoly> matrix, std::size_t columns,
              ByteView rho, std::span<Sponge* const> riders = {});

/// Algorithm 33: s1 and then s2, l + k polynomials in all.
void expand_s(const Instance& instance, std::span<Poly> s, ByteView rho_prime);

/// Algorithm 34 for kappa = 0, l, 2 l and so on, one polynomial at a time. Their nonces are
/// consecutive, so they are hashed a full set of lanes at a time, whatever l is.
class MaskStream {
 public:
  /// Both arguments must outlive the stream.
  MaskStream(const Instance& instance, const Digest& seed) : instance_(instance), seed_(seed) {}

  void next(Poly& y);

 private:
  const Instance& instance_;
  const Digest& seed_;
  std::size_t nonce_ = 0;
  std::array<std::array<std::uint8_t, packed_bytes(kMaxZBits)>, kMaxSpongeWays> packed_;
};

}  // namespace pqledger::crypto::ml_dsa
