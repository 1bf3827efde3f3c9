#pragma once

#include <optional>
#include <vector>

#include "document/document.hpp"
#include "report/vocabulary.hpp"

namespace pqledger::report {

/// One for each operation that has a ratio, other than the baseline's own.
[[nodiscard]] std::vector<document::Figure> comparison_figures(const Comparison& comparison);

[[nodiscard]] document::Document comparison_document(const Comparison& comparison,
                                                     const std::optional<Gate>& gate);

}  // namespace pqledger::report
