#pragma once

#include "document/document.hpp"
#include "pqledger/advice.hpp"
#include "report/vocabulary.hpp"

namespace pqledger::report {

[[nodiscard]] document::Document advice_document(const Assessment& assessment,
                                                 const Advice& advice);

/// For a larger report. The keys of its tables and its figure start with "advice".
[[nodiscard]] document::Section advice_section(const Assessment& assessment, const Advice& advice);

}  // namespace pqledger::report
