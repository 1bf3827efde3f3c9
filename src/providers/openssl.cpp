#include <array>
#include <utility>

#include <openssl/crypto.h>
#include <openssl/err.h>

#include "adapters.hpp"
#include "openssl_keys.hpp"
#include "pqledger/error.hpp"
#include "verifying_key.hpp"

namespace pqledger::providers {
namespace openssl {
namespace {

using DigestContext = Owned<EVP_MD_CTX, EVP_MD_CTX_free>;

struct Algorithm {
  std::shared_ptr<const KeyForm> keys;
  const char* digest = nullptr;  ///< Only ECDSA hashes the message first.
  bool is_fips = false;          ///< FIPS 204 or 205: it takes a context, a seed and randomness.
};

/// Spelled out, since the headers of OpenSSL 3.0 lack these names.
std::array<OSSL_PARAM, 3> signing_parameters(ByteView context, ByteView randomness) {
  std::array<OSSL_PARAM, 3> list{};
  std::size_t count = 0;
  if (!context.empty()) {
    list.at(count++) = bytes_parameter("context-string", context);
  }
  if (!randomness.empty()) {
    list.at(count++) = bytes_parameter("test-entropy", randomness);
  }
  list.at(count) = OSSL_PARAM_construct_end();
  return list;
}

bool verify_with(const Algorithm& algorithm, EVP_PKEY* key, ByteView message, ByteView context,
                 ByteView signature) {
  const DigestContext state(EVP_MD_CTX_new());
  const auto parameters = signing_parameters(context, {});
  const bool valid =
      key != nullptr && !signature.empty() && (algorithm.is_fips || context.empty()) &&
      EVP_DigestVerifyInit_ex(state.get(), nullptr, algorithm.digest, nullptr, nullptr, key,
                              context.empty() ? nullptr : parameters.data()) == 1 &&
      EVP_DigestVerify(state.get(), signature.data(), signature.size(), message.data(),
                       message.size()) == 1;
  if (!valid) {
    ERR_clear_error();
  }
  return valid;
}

class OpenSslSigningKey : public SigningKey {
 public:
  OpenSslSigningKey(Scheme scheme, Algorithm algorithm, Key key)
      : scheme_(std::move(scheme)), algorithm_(std::move(algorithm)), key_(std::move(key)) {}

  [[nodiscard]] std::size_t sign(ByteView message, ByteView context, ByteView randomness,
                                 MutableBytes signature) const override {
    if (!algorithm_.is_fips) {
      require_none(scheme_, "context", context);
      require_none(scheme_, "randomness", randomness);
    }
    require_context(scheme_, context);
    require_signature_room(scheme_, signature);
    const DigestContext state(EVP_MD_CTX_new());
    const auto parameters = signing_parameters(context, randomness);
    std::size_t length = signature.size();
    require(EVP_DigestSignInit_ex(state.get(), nullptr, algorithm_.digest, nullptr, nullptr,
                                  key_.get(), parameters.data()) == 1 &&
                EVP_DigestSign(state.get(), signature.data(), &length, message.data(),
                               message.size()) == 1,
            "sign");
    return length;
  }

 private:
  Scheme scheme_;
  Algorithm algorithm_;
  Key key_;
};

class OpenSslSigner : public Signer {
 public:
  OpenSslSigner(Info details, Algorithm algorithm)
      : Signer(std::move(details)), algorithm_(std::move(algorithm)) {}

  void generate(ByteView seed, MutableBytes public_key, MutableBytes secret_key) const override {
    if (!algorithm_.is_fips) {
      require_none(info().scheme, "seed", seed);
    }
    require_key_room(info().scheme, public_key, secret_key);
    algorithm_.keys->generate(seed, public_key, secret_key);
  }

  [[nodiscard]] std::unique_ptr<SigningKey> load(ByteView secret_key) const override {
    require_secret_key(info().scheme, secret_key);
    Key key = algorithm_.keys->decode_secret(secret_key);
    if (!key) {
      ERR_clear_error();
      throw InputError(info().scheme.name + ": OpenSSL refuses this secret key");
    }
    return std::make_unique<OpenSslSigningKey>(info().scheme, algorithm_, std::move(key));
  }

  [[nodiscard]] bool verify(ByteView public_key, ByteView message, ByteView context,
                            ByteView signature) const override {
    return verify_with(algorithm_, decode(public_key).get(), message, context, signature);
  }

  [[nodiscard]] std::unique_ptr<VerifyingKey> prepare(ByteView public_key) const override {
    Key key = decode(public_key);
    if (!key) {
      ERR_clear_error();
      return nullptr;
    }
    return verifying_key([algorithm = algorithm_, key = std::move(key)](auto... input) {
      return verify_with(algorithm, key.get(), input...);
    });
  }

 private:
  [[nodiscard]] Key decode(ByteView public_key) const {
    return std::ssize(public_key) == info().scheme.public_key_bytes
               ? algorithm_.keys->decode_public(public_key)
               : nullptr;
  }

  Algorithm algorithm_;
};

Algorithm algorithm_for(const Scheme& scheme) {
  if (scheme.name == "ECDSA-P256") {
    return {.keys = curve_keys("P-256"), .digest = "SHA256"};
  }
  if (scheme.name == "ECDSA-P384") {
    return {.keys = curve_keys("P-384"), .digest = "SHA384"};
  }
  if (scheme.name == "ECDSA-P521") {
    return {.keys = curve_keys("P-521"), .digest = "SHA512"};
  }
  if (scheme.name == "Ed25519") {
    return {.keys = raw_keys("ED25519")};
  }
  if (scheme.name.starts_with("ML-DSA-") || scheme.name.starts_with("SLH-DSA-")) {
    return {.keys = raw_keys(scheme.name), .is_fips = true};
  }
  return {};
}

class OpenSsl : public Provider {
 public:
  [[nodiscard]] std::string name() const override { return "openssl"; }

  [[nodiscard]] std::string version() const override {
    return OpenSSL_version(OPENSSL_VERSION_STRING);
  }

  [[nodiscard]] std::unique_ptr<Signer> open(const Scheme& scheme) const override {
    Algorithm algorithm = has_built_in_sizes(scheme) ? algorithm_for(scheme) : Algorithm{};
    if (!algorithm.keys) {
      return nullptr;
    }
    Signer::Info details{.scheme = scheme,
                         .provider = name(),
                         .provider_version = version(),
                         .can_prepare = true,
                         .reproduces_known_answers = algorithm.is_fips};
    return std::make_unique<OpenSslSigner>(std::move(details), std::move(algorithm));
  }
};

}  // namespace
}  // namespace openssl

std::unique_ptr<Provider> make_openssl() { return std::make_unique<openssl::OpenSsl>(); }

}  // namespace pqledger::providers
