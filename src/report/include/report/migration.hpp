#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "document/document.hpp"
#include "model/migration.hpp"
#include "report/vocabulary.hpp"

namespace pqledger::report {

using Date = std::chrono::sys_days;

/// "2030-12-31". Throws InputError.
[[nodiscard]] Date parse_date(std::string_view text);
[[nodiscard]] std::string format_date(Date date);

struct Deadline {
  Date date;
  std::string meaning;  ///< Of a date that NIST set; otherwise empty.
};

/// A date, a year (its last day), "nist-2030" or "nist-2035". Throws InputError.
[[nodiscard]] Deadline parse_deadline(std::string_view text);

struct MigrationQuestion {
  Ledger ledger;
  Scheme baseline;
  std::vector<Scheme> schemes;
  model::MigrationPlan plan;
  std::optional<Deadline> deadline;
  Date start;  ///< The first day on which moving could begin. It matters only with a deadline.
  std::string start_name = "today";
};

/// Throws InputError for an invalid ledger or plan.
[[nodiscard]] document::Document migration_document(const MigrationQuestion& question);

/// Why no move can be timed on the assessed ledger, as a sentence. Empty if one can.
[[nodiscard]] std::string why_no_move(const Assessment& assessment);

/// For a study's report: the ledger's own holdings, in whole blocks and then beside traffic.
/// `command` is the `migrate` that has its ledger and schemes. Its keys start with "migration".
[[nodiscard]] document::Section migration_section(const Assessment& assessment,
                                                  const std::string& command);

}  // namespace pqledger::report
