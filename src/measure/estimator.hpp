#pragma once

#include <vector>

#include "measure/analysis.hpp"
#include "sample.hpp"

namespace pqledger::measure {

/// One series for each operation of each subject that the options ask for. One of which the sample
/// has too little gets its `blocks` and a count of zero, and nothing is set against it. `options`
/// must be complete.
[[nodiscard]] std::vector<Series> estimate(const Recording& recording, const Sample& sample,
                                           const AnalysisOptions& options);

}  // namespace pqledger::measure
