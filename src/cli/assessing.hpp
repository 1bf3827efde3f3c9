#pragma once

#include "analysis/assessment.hpp"
#include "command.hpp"

/// What the commands that model a ledger share: schemes, timings from any source, and the ledger.
namespace pqledger::cli {

/// What a command has measured when the timings are taken here.
struct TimingNeeds {
  const char* schemes = "paper";  ///< The group, unless `--schemes` is given.
  bool signing = false;           ///< As well as verification.
};

/// The common options, those of timings, and those of the ledger.
[[nodiscard]] Options assessment_options(const TimingNeeds& needs = {});

/// Reads them, and measures briefly unless `--timings` gives a source. Without
/// `--ledger`, the ledger is `fallback`.
[[nodiscard]] analysis::Assessment read_assessment(const Arguments& arguments,
                                                   Ledger fallback = load_ledger("reference"),
                                                   const TimingNeeds& needs = {});

}  // namespace pqledger::cli
