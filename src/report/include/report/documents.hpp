#pragma once

#include <span>
#include <string>
#include <vector>

#include "catalogue/catalogue.hpp"
#include "document/document.hpp"
#include "measure/analysis.hpp"
#include "providers/vectors.hpp"
#include "report/assessment.hpp"

/// Which tables and figures each command's result becomes. The caller sets `command`.
namespace pqledger::report {

/// "measured 2026-12-25": a run file may be read on another day and another machine.
[[nodiscard]] std::string origin_of(const measure::Header& header);

struct Listing {
  catalogue::Entry entry;
  std::vector<std::string> providers;
};

[[nodiscard]] document::Document schemes_document(std::span<const Listing> listings);

[[nodiscard]] document::Document ledgers_document(std::span<const Ledger> ledgers);

[[nodiscard]] document::Document check_document(const providers::CheckResult& result);

/// The analysis must hold a series.
[[nodiscard]] document::Document timings_document(const measure::Analysis& analysis);

[[nodiscard]] document::Document capacity_document(const Assessment& assessment);

/// What a study prints. `analysis` is null for published timings.
[[nodiscard]] document::Document study_summary(const Assessment& assessment,
                                               const measure::Analysis* analysis);

/// The report of a study, with the main paper's numbering of tables and figures. `further`
/// sections, such as that on real blocks, follow the fees.
[[nodiscard]] document::Document study_report(const Assessment& assessment,
                                              const measure::Analysis* analysis,
                                              std::vector<document::Section> further = {});

}  // namespace pqledger::report
