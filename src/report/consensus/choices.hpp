#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "certs/results.hpp"
#include "model/consensus.hpp"
#include "report/vocabulary.hpp"

namespace pqledger::report {

/// A way to certify blocks, and where its figures come from.
struct CertificateChoice {
  certs::Kind kind = certs::Kind::multisig;
  std::string scheme;
  std::string provider;
  std::string label;
  bool post_quantum = true;
  bool is_published = false;                  ///< Then it is kept apart from what was run here.
  std::optional<std::int64_t> built_signers;  ///< Of the largest certificate, if any was built.
  model::Certifier certifier;

  /// "measured", "extrapolated", "modelled" or "published".
  [[nodiscard]] std::string source_at(double signers) const;
};

/// What was built, and then the published proofs.
[[nodiscard]] std::vector<CertificateChoice> certificate_choices(const certs::Results& results);

/// Lists of a classical scheme and of a few others, BLS, and what is published.
[[nodiscard]] std::vector<CertificateChoice> certificate_choices(const Assessment& assessment);

}  // namespace pqledger::report
