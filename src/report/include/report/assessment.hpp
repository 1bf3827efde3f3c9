#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pqledger/capacity.hpp"

namespace pqledger::report {

/// One scheme's costs, and what they mean on a ledger.
struct Row {
  std::string label;  ///< Its name for people: with the provider if needed, and with any caution.
  Costs costs;
  Capacity bounds;

  [[nodiscard]] std::optional<double> time_us(Operation operation) const;
  [[nodiscard]] std::optional<Estimate> ratio(Operation operation) const;
};

/// Schemes set against one ledger.
struct Assessment {
  Ledger ledger;
  Scheme baseline;
  Costs baseline_costs;      ///< With its timings, if the source has them.
  Capacity baseline_bounds;  ///< There even if no row is.
  /// Whether time ratios refer to the curve of each scheme's level, and not to `baseline`.
  bool level_matched = false;
  std::string baseline_implementation;  ///< Such as "secp256k1 0.2.0", if it was timed.
  std::string origin;                   ///< Of the timings: "measured 2026-12-25".
  /// In a study's report: the flags that give a command these timings, schemes and ledger.
  std::string flags;
  std::vector<Row> rows;
  std::vector<Costs> cross_checks;  ///< liboqs's, from the same measurement. They are no rows.
  std::vector<std::string> warnings;

  [[nodiscard]] std::vector<Costs> costs() const;

  /// What time ratios refer to, for people.
  [[nodiscard]] std::string time_baseline() const;

  /// Other costs on the same ledger, against the same baseline.
  [[nodiscard]] Assessment with(const std::vector<Costs>& other) const;
};

/// Throws InputError for an invalid ledger or if there are no schemes.
[[nodiscard]] Assessment assess(const std::vector<Costs>& costs, const Costs& baseline,
                                const Ledger& ledger, const std::string& origin);

}  // namespace pqledger::report
