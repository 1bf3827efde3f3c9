#pragma once

#include <vector>

#include "document/document.hpp"
#include "report/vocabulary.hpp"

namespace pqledger::report {

/// How the verdict on speed changes between the ledger's own scheme, which the main paper compares
/// with, and the curve of each level, which PQCinBlock does: a table and what it comes to.
[[nodiscard]] std::vector<document::Block> baseline_choice(const Assessment& assessment);

}  // namespace pqledger::report
