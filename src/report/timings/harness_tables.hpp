#pragma once

#include <string>

#include "document/document.hpp"
#include "measure/analysis.hpp"

/// How and where timings were taken.
namespace pqledger::report {

/// "quiet; 3 runs of 25 s; 32-byte messages".
[[nodiscard]] std::string protocol_text(const measure::Analysis& analysis);

/// The harness's own cost, and what the quiet protocol's probes found, for machines.
[[nodiscard]] document::Table harness_record(const measure::Analysis& analysis);

/// Whether precision or the time limit ended it, in a sentence and a space; empty if neither did.
[[nodiscard]] std::string ending_note(const measure::Analysis& analysis);

/// What the protocol's filter did, in a sentence.
[[nodiscard]] std::string filter_note(const measure::Analysis& analysis);

/// The control probes of each round, for machines.
[[nodiscard]] document::Table probe_records(const measure::Analysis& analysis);

/// The paper's Table 1.
[[nodiscard]] document::Table machine_table(const measure::Analysis& analysis);

}  // namespace pqledger::report
