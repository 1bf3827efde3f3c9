#include "crypto/slh_dsa.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "crypto/length_checks.hpp"
#include "pqledger/error.hpp"
#include "slh_dsa/encoding.hpp"
#include "slh_dsa/fors.hpp"
#include "slh_dsa/hypertree.hpp"
#include "slh_dsa/params.hpp"
#include "slh_dsa/sha2_hashes.hpp"
#include "slh_dsa/shake_hashes.hpp"

namespace pqledger::crypto {
namespace slh_dsa {
namespace {

constexpr std::string_view kFamilyName = "SLH-DSA";

/// FIPS 205, Algorithm 22, line 8, for a context of at most kMaxContextBytes bytes.
Message pure_message(ByteView message, ByteView context) {
  return {.header = {0, static_cast<std::uint8_t>(context.size())},
          .context = context,
          .body = message};
}

SplitDigest digest_message(const Params& p, const Hashes& hashes, ByteView r, ByteView pk_root,
                           const Message& message) {
  std::array<std::uint8_t, kMaxM> buffer{};
  const MutableBytes digest(buffer.data(), p.m());
  hashes.h_msg(r, pk_root, message, digest);
  return split_digest(p, digest);
}

/// Algorithm 19. Returns the root that the signature leads to.
Node sign_internal(const Params& p, const Hashes& hashes, ByteView secret_key,
                   const Message& message, ByteView opt_rand, MutableBytes signature) {
  const ByteView sk_seed = secret_key.first(p.n);
  const MutableBytes r = signature.first(p.n);
  hashes.prf_msg(secret_key.subspan(p.n, p.n), opt_rand, message, r);
  const SplitDigest digest = digest_message(p, hashes, r, secret_key.last(p.n), message);
  const Node pk_fors =
      fors_sign(p, hashes, sk_seed, digest, signature.subspan(p.n, p.fors_bytes()));
  return ht_sign(p, hashes, sk_seed, digest.position, pk_fors,
                 signature.subspan(p.n + p.fors_bytes()));
}

/// Algorithm 20.
bool verify_internal(const Params& p, const Hashes& hashes, ByteView pk_root,
                     const Message& message, ByteView signature) {
  if (signature.size() != p.signature_bytes()) {
    return false;
  }
  const SplitDigest digest = digest_message(p, hashes, signature.first(p.n), pk_root, message);
  const Node pk_fors = fors_pk_from_sig(p, hashes, digest, signature.subspan(p.n, p.fors_bytes()));
  const Node root = ht_root_from_sig(p, hashes, digest.position, pk_fors,
                                     signature.subspan(p.n + p.fors_bytes()));
  return std::ranges::equal(ByteView(root).first(p.n), pk_root);
}

template <typename Family>
class PublicKey final : public PreparedKey {
 public:
  /// `bytes` is PK.seed and PK.root, and any 2n bytes are a key.
  PublicKey(const Params& p, ByteView bytes, Backend backend)
      : p_(p), hashes_(bytes.first(p.n), backend) {
    std::ranges::copy(bytes.last(p.n), root_.begin());
  }

  /// Algorithm 24.
  [[nodiscard]] bool verify(ByteView message, ByteView context, ByteView signature) const override {
    return context.size() <= kMaxContextBytes &&
           verify_internal(p_, hashes_, ByteView(root_).first(p_.n), pure_message(message, context),
                           signature);
  }

 private:
  Params p_;
  Family hashes_;
  Node root_{};
};

template <typename Family>
class SlhDsa final : public Scheme {
 public:
  SlhDsa(const Params& p, Backend backend) : p_(p), backend_(backend) {}

  [[nodiscard]] Lengths lengths() const override {
    return {.public_key = 2 * p_.n,
            .secret_key = 4 * p_.n,
            .signature = p_.signature_bytes(),
            .seed = 3 * p_.n,
            .randomness = p_.n};
  }

  /// Algorithm 18.
  void keygen(ByteView seed, MutableBytes public_key, MutableBytes secret_key) const override {
    require_length(kFamilyName, "seed", seed, lengths().seed);
    require_length(kFamilyName, "public key", public_key, lengths().public_key);
    require_length(kFamilyName, "secret key", secret_key, lengths().secret_key);
    const Node root = ht_root(p_, Family(seed.last(p_.n), backend_), seed.first(p_.n));
    std::ranges::copy(seed, secret_key.begin());
    std::copy_n(root.begin(), p_.n, secret_key.last(p_.n).begin());
    std::ranges::copy(secret_key.last(2 * p_.n), public_key.begin());
  }

  /// Algorithm 22.
  [[nodiscard]] std::size_t sign(ByteView secret_key, ByteView message, ByteView context,
                                 ByteView randomness, MutableBytes signature) const override {
    require_length(kFamilyName, "secret key", secret_key, lengths().secret_key);
    require_length(kFamilyName, "randomness", randomness, lengths().randomness);
    require_context(kFamilyName, context);
    require_signature_room(kFamilyName, signature, p_.signature_bytes());
    signature = signature.first(p_.signature_bytes());
    const Family hashes(secret_key.subspan(2 * p_.n, p_.n), backend_);
    const Node root = sign_internal(p_, hashes, secret_key, pure_message(message, context),
                                    randomness, signature);
    // The standard has no such check, but it is free, and the signature could never verify.
    if (!std::ranges::equal(ByteView(root).first(p_.n), secret_key.last(p_.n))) {
      std::ranges::fill(signature, 0);
      throw InputError(
          "SLH-DSA: the secret key's root does not follow from its seeds; the key is damaged or "
          "belongs to another parameter set");
    }
    return signature.size();
  }

  [[nodiscard]] bool verify(ByteView public_key, ByteView message, ByteView context,
                            ByteView signature) const override {
    return public_key.size() == lengths().public_key &&
           PublicKey<Family>(p_, public_key, backend_).verify(message, context, signature);
  }

  [[nodiscard]] std::unique_ptr<PreparedKey> prepare(ByteView public_key) const override {
    if (public_key.size() != lengths().public_key) {
      return nullptr;
    }
    return std::make_unique<PublicKey<Family>>(p_, public_key, backend_);
  }

 private:
  Params p_;
  Backend backend_;
};

}  // namespace
}  // namespace slh_dsa

std::unique_ptr<Scheme> make_slh_dsa(std::string_view name, Backend backend) {
  for (const slh_dsa::Params& p : slh_dsa::kParams) {
    if (!name.ends_with(p.name)) {
      continue;
    }
    const std::string_view family = name.substr(0, name.size() - p.name.size());
    if (family == "SLH-DSA-SHA2-") {
      return std::make_unique<slh_dsa::SlhDsa<slh_dsa::Sha2Hashes>>(p, backend);
    }
    if (family == "SLH-DSA-SHAKE-") {
      return std::make_unique<slh_dsa::SlhDsa<slh_dsa::ShakeHashes>>(p, backend);
    }
  }
  return nullptr;
}

}  // namespace pqledger::crypto
