#pragma once

#include <string>

#include "document/document.hpp"
#include "measure/analysis.hpp"

namespace pqledger::report {

/// A row for each operation of each subject.
[[nodiscard]] document::Table timings_table(const measure::Analysis& analysis);

/// The same figures with and without the round filter. For people, if it set any round aside.
[[nodiscard]] document::Table round_filter_table(const measure::Analysis& analysis);

/// Signature lengths, tails, rejection and memory, with a row a subject. Machines find the same
/// figures in the timings table.
[[nodiscard]] document::Table side_table(const measure::Analysis& analysis);

/// The paper's Table 2.
[[nodiscard]] document::Table reproducibility_table(const measure::Analysis& analysis);

/// Which operations verify faster than the baseline, and how well the runs agree.
[[nodiscard]] std::string timing_verdict(const measure::Analysis& analysis);

/// How verification gains from threads. Only machines get it if it is empty.
[[nodiscard]] document::Table scaling_table(const measure::Analysis& analysis);

}  // namespace pqledger::report
