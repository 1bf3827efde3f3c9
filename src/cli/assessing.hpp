#pragma once

#include "command.hpp"
#include "report/assessment.hpp"

/// What the commands that model a ledger share: schemes, timings from any source, and the ledger.
namespace pqledger::cli {

/// The common options, those of timings, and those of the ledger.
[[nodiscard]] Options assessment_options();

/// Reads them, and measures verification briefly unless `--timings` gives a source. Without
/// `--ledger`, the ledger is `fallback`.
[[nodiscard]] report::Assessment read_assessment(const Arguments& arguments,
                                                 Ledger fallback = load_ledger("reference"));

}  // namespace pqledger::cli
