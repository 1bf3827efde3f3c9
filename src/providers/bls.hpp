#pragma once

#include <memory>

#include "crypto/bls12_381.hpp"
#include "io/fields.hpp"
#include "known_answer.hpp"
#include "pqledger/signer.hpp"

namespace pqledger::providers {

/// Whether it is BLS12-381 with its built-in sizes.
[[nodiscard]] bool is_bls(const Scheme& scheme);

/// The ciphersuite BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_ over one library's core operations.
/// The signer is also an Aggregator.
[[nodiscard]] std::unique_ptr<Signer> make_bls(const Scheme& scheme, const std::string& provider,
                                               const std::string& version,
                                               std::unique_ptr<crypto::bls12_381::Core> core);

/// Null unless make_bls made the signer.
[[nodiscard]] const crypto::bls12_381::Core* bls_core_of(const Signer& signer);

/// For a signer from make_bls: runs a record of any kind but `keygen` and `verify`.
[[nodiscard]] Outcome run_bls_known_answer(const Signer& signer, const Fields& record);

}  // namespace pqledger::providers
