#include <algorithm>
#include <bit>
#include <vector>

#include <gmpxx.h>

#include "bls12_381/hash_to_curve.hpp"
#include "bls12_381/pairing.hpp"
#include "crypto/bls12_381.hpp"
#include "sha2/sha2.hpp"

namespace pqledger::crypto::bls12_381 {
namespace {

mpz_class big_endian_number(ByteView bytes) {
  mpz_class number;
  mpz_import(number.get_mpz_t(), bytes.size(), 1, 1, 0, 0, bytes.data());
  return number;
}

const mpz_class& group_order() {
  static const mpz_class r("73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001", 16);
  return r;
}

Digits digits_of(const SecretKey& secret) {
  mpz_class rest = big_endian_number(secret);
  Digits digits{};
  for (std::uint64_t& digit : digits) {
    digit = mpz_fdiv_q_ui(rest.get_mpz_t(), rest.get_mpz_t(), kMinusZ);
  }
  return digits;
}

Signature signature_of(const Point2& point) {
  Signature signature{};
  point.affine().encode(signature);
  return signature;
}

Bytes printed(const Fp2& first, const Fp2& second) {
  Bytes bytes(4 * kFpBytes);
  MutableBytes rest = bytes;
  for (const Fp& part : {first.c0, first.c1, second.c0, second.c1}) {
    part.write(rest);
    rest = rest.subspan(kFpBytes);
  }
  return bytes;
}

Bytes printed(const Point2& point) {
  const auto [x, y] = point.affine();
  return printed(x, y);
}

template <typename Field>
bool encodes_member(ByteView encoding) {
  const auto point = Affine<Field>::decode(encoding);
  return point && in_subgroup(*point);
}

class BuiltinCore : public Core {
 public:
  explicit BuiltinCore(Backend backend) : backend_(backend), kernels_(&kernels_for(backend)) {}

  /// Section 2.3, with the two blocks of HKDF-Expand (RFC 5869) that 48 bytes need.
  [[nodiscard]] SecretKey derive_secret(ByteView seed) const override {
    constexpr std::string_view kSalt = "BLS-SIG-KEYGEN-SALT-";
    Sha256::Digest salt = Sha256(backend_).update(Bytes(kSalt.begin(), kSalt.end())).digest();
    for (;; salt = Sha256(backend_).update(salt).digest()) {
      const auto key = Sha256::hmac(salt, {seed, Bytes{0}}, backend_);
      const auto high = Sha256::hmac(key, {Bytes{0, 48, 1}}, backend_);
      const auto low = Sha256::hmac(key, {high, Bytes{0, 48, 2}}, backend_);
      const mpz_class number =
          ((big_endian_number(high) << 128U) + big_endian_number(ByteView(low).first(16))) %
          group_order();
      if (number != 0) {
        SecretKey secret{};
        mpz_export(secret.data(), nullptr, -1, 1, 0, 0, number.get_mpz_t());
        std::ranges::reverse(secret);
        return secret;
      }
    }
  }

  [[nodiscard]] bool in_range(const SecretKey& secret) const override {
    const mpz_class number = big_endian_number(secret);
    return number != 0 && number < group_order();
  }

  [[nodiscard]] PublicKey public_key(const SecretKey& secret) const override {
    const KernelScope scope(*kernels_);
    PublicKey key{};
    multiply_generator(digits_of(secret)).affine().encode(key);
    return key;
  }

  [[nodiscard]] Signature sign(const SecretKey& secret, ByteView message,
                               ByteView tag) const override {
    const KernelScope scope(*kernels_);
    return signature_of(multiply(hash_to_g2(message, tag, backend_), digits_of(secret)));
  }

  [[nodiscard]] std::optional<Key> validate(ByteView encoding) const override {
    const KernelScope scope(*kernels_);
    const auto point = Affine1::decode(encoding);
    if (!point || point->is_identity() || !in_subgroup(*point)) {
      return std::nullopt;
    }
    return std::bit_cast<Key>(*point);
  }

  [[nodiscard]] std::optional<Key> sum(std::span<const Key* const> keys) const override {
    constexpr std::size_t kBatch = 1024;  // 96 kB, to stay in the cache.
    const KernelScope scope(*kernels_);
    std::vector<Affine1> batch;
    Point1 total{};
    for (; !keys.empty(); keys = keys.subspan(batch.size())) {
      batch.resize(std::min(keys.size(), kBatch));
      for (std::size_t i = 0; i < batch.size(); ++i) {
        batch[i] = std::bit_cast<Affine1>(*keys[i]);
      }
      total = total + sum_in_place(batch);
    }
    if (total.is_identity()) {
      return std::nullopt;
    }
    return std::bit_cast<Key>(total.affine());
  }

  [[nodiscard]] std::optional<Signature> aggregate(
      std::span<const ByteView> signatures) const override {
    const KernelScope scope(*kernels_);
    Point2 total{};
    for (const ByteView signature : signatures) {
      const auto point = Affine2::decode(signature);
      if (!point) {
        return std::nullopt;
      }
      total = total + *point;
    }
    return signature_of(total);
  }

  /// Section 2.9, as one product that must be 1. Miller's loop checks the signature's subgroup.
  [[nodiscard]] bool verify(std::span<const Key> keys, std::span<const ByteView> messages,
                            ByteView signature, ByteView tag) const override {
    const KernelScope scope(*kernels_);
    const auto point = Affine2::decode(signature);
    if (!point) {
      return false;
    }
    std::vector<PairingInput> inputs{{{generator().x, -generator().y}, *point}};
    for (std::size_t i = 0; i < keys.size(); ++i) {
      inputs.push_back(
          {std::bit_cast<Affine1>(keys[i]), hash_to_g2(messages[i], tag, backend_).affine()});
    }
    const std::optional<Fp12> product = miller_loop(inputs);
    return product && final_exponentiation(*product) == Fp12::one();
  }

  [[nodiscard]] bool is_member(Group group, ByteView encoding) const override {
    const KernelScope scope(*kernels_);
    return group == Group::g1 ? encodes_member<Fp>(encoding) : encodes_member<Fp2>(encoding);
  }

  [[nodiscard]] HashSteps hash_steps(ByteView message, ByteView tag) const override {
    const KernelScope scope(*kernels_);
    const auto [u0, u1] = hash_to_field(message, tag, backend_);
    return {.u = printed(u0, u1),
            .q0 = printed(map_to_curve(u0)),
            .q1 = printed(map_to_curve(u1)),
            .point = printed(hash_to_g2(message, tag, backend_))};
  }

  [[nodiscard]] std::optional<Bytes> expand(ByteView message, ByteView tag,
                                            std::size_t length) const override {
    Bytes bytes(length);
    expand_message_xmd(message, tag, bytes, backend_);
    return bytes;
  }

 private:
  Backend backend_;
  const Kernels* kernels_;
};

}  // namespace

std::unique_ptr<Core> make_core(Backend backend) { return std::make_unique<BuiltinCore>(backend); }

}  // namespace pqledger::crypto::bls12_381
