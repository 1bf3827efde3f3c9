#pragma once

#include <span>
#include <string>

#include "certs/results.hpp"
#include "document/document.hpp"

namespace pqledger::report {

/// The scheme's name, with its provider if several of `laws` have that scheme, and any caution.
[[nodiscard]] std::string certificate_label(const certs::Design& design,
                                            std::span<const certs::Law> laws);

/// Sizes and times, what signers spend, the laws, and apart from them what others publish or
/// claim, in one section. Needs a row.
[[nodiscard]] document::Document certs_document(const certs::Results& results);

}  // namespace pqledger::report
