#pragma once

#include "document/document.hpp"
#include "measure/analysis.hpp"

namespace pqledger::report {

/// The main paper's Figures 1 and 2.
[[nodiscard]] document::Figure hash_probe_figure(const measure::Analysis& analysis);
[[nodiscard]] document::Figure ecdsa_probe_figure(const measure::Analysis& analysis);

/// The integer probe beside the share of slices kept, by round. For the quiet protocol alone.
[[nodiscard]] document::Figure quiet_probe_figure(const measure::Analysis& analysis);

}  // namespace pqledger::report
