#pragma once

#include <vector>

#include "io/fields.hpp"
#include "pqledger/levers.hpp"

namespace pqledger::profile {

/// Those of data/proofs.toml.
[[nodiscard]] std::vector<Proof> published_proofs();

/// One table of that file's shape.
[[nodiscard]] Proof read_proof(const Fields& fields);

}  // namespace pqledger::profile
