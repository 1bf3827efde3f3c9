#pragma once

#include <array>
#include <cassert>
#include <cstdint>

#include "crypto/length_checks.hpp"
#include "ml_dsa/instance.hpp"
#include "ml_dsa/sampling.hpp"

// The hashes that the signer and the verifier both compute. Each reads its inputs when its sponge
// runs, and points into itself, so it cannot be copied.

namespace pqledger::crypto::ml_dsa {

/// mu = H(tr || M'), with the M' of FIPS 204, Algorithms 2 and 3.
class MessageHash {
 public:
  MessageHash(Digest& mu, ByteView tr, ByteView message, ByteView context)
      : prefix_{0, static_cast<std::uint8_t>(context.size())},
        parts_{tr, prefix_, context, message},
        hash_(mu, parts_) {
    assert(context.size() <= kMaxContextBytes);
  }
  MessageHash(const MessageHash&) = delete;
  MessageHash& operator=(const MessageHash&) = delete;

  Sponge& sponge() { return hash_; }

 private:
  std::array<std::uint8_t, 2> prefix_;
  std::array<ByteView, 4> parts_;
  Hash hash_;
};

/// c~ = H(mu || w1Encode(w1)).
class Commitment {
 public:
  Commitment(const Instance& instance, const Digest& mu)
      : kernels_(instance.kernels),
        row_bytes_(packed_bytes(instance.params.w1_bits())),
        c_tilde_(digest_.data(), instance.params.commitment_bytes()),
        parts_{mu, ByteView(w1_.data(), instance.params.k * row_bytes_)},
        hash_(c_tilde_, parts_) {}
  Commitment(const Commitment&) = delete;
  Commitment& operator=(const Commitment&) = delete;

  /// Takes polynomial i of w1. All k must be set before the sponge runs.
  void set(std::size_t i, const Poly& w1) {
    kernels_.pack_w1({&w1_[i * row_bytes_], row_bytes_}, w1);
  }

  Sponge& sponge() { return hash_; }

  /// After the sponge has run.
  [[nodiscard]] ByteView c_tilde() const { return c_tilde_; }

 private:
  std::array<std::uint8_t, kMaxK * packed_bytes(kMaxW1Bits)> w1_;
  Digest digest_;
  const Kernels& kernels_;
  std::size_t row_bytes_;
  MutableBytes c_tilde_;
  std::array<ByteView, 2> parts_;
  Hash hash_;
};

}  // namespace pqledger::crypto::ml_dsa
