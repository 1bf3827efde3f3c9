#pragma once

#include <string>

#include "command.hpp"
#include "pqledger/study.hpp"

namespace pqledger::cli {

/// The common options, those of timings, and those of the ledger.
[[nodiscard]] Options assessment_options(const std::string& default_schemes = "paper");

/// Without `--ledger`, the ledger is `fallback`.
[[nodiscard]] study::AssessRequest read_assess_request(const Arguments& arguments,
                                                       Ledger fallback = load_ledger("reference"));

/// Carries that request out.
[[nodiscard]] analysis::Assessment read_assessment(const Arguments& arguments,
                                                   Ledger fallback = load_ledger("reference"));

}  // namespace pqledger::cli
