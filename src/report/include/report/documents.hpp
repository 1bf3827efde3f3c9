#pragma once

#include <span>
#include <string>
#include <vector>

#include "catalogue/catalogue.hpp"
#include "document/document.hpp"
#include "measure/analysis.hpp"
#include "providers/vectors.hpp"
#include "report/vocabulary.hpp"

/// Which tables and figures each command's result becomes. The caller sets `command`.
namespace pqledger::report {

struct Listing {
  catalogue::Entry entry;
  std::vector<std::string> providers;
};

[[nodiscard]] document::Document schemes_document(std::span<const Listing> listings);

[[nodiscard]] document::Document ledgers_document(std::span<const Ledger> ledgers);

/// The reference table of a ledger's numbers.
[[nodiscard]] document::Document parameters_document();

[[nodiscard]] document::Document check_document(const providers::CheckResult& result);

/// The analysis must hold a series.
[[nodiscard]] document::Document timings_document(const measure::Analysis& analysis);

[[nodiscard]] document::Document capacity_document(const Assessment& assessment);

}  // namespace pqledger::report
