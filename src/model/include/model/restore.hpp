#pragma once

#include <optional>
#include <vector>

#include "model/levers.hpp"
#include "model/parameters.hpp"

/// The inverse of capacity(): what brings back the baseline's throughput on the ledger as it is.
namespace pqledger::model {

/// One parameter, raised from the ledger's own value. Values are the least that suffice: whole, or
/// in hundredths for a discount.
struct Remedy {
  Parameter parameter;
  std::optional<double> alone;    ///< Empty if no value suffices while the others stay as they are.
  double reached_tps = 0;         ///< At `alone`, or else the most that the parameter can give.
  std::optional<Limit> obstacle;  ///< What binds in the end, if `alone` is empty.
  /// Whether the obstacle is the part of a transaction that no discount touches.
  bool fixed_part_binds = false;
  /// With the budgets, the cores and the uplink all raised. Empty for the discount, and for all if
  /// even that fails.
  std::optional<double> together;
};

struct Restoration {
  double today_tps = 0;
  double now_tps = 0;  ///< Under the new scheme.
  /// Each budget that has a limit, the witness discount, the cores if there is a timing, and the
  /// uplink. Empty if the baseline itself does not fit.
  std::vector<Remedy> remedies;
};

[[nodiscard]] Restoration restore(const Subject& subject, const Ledger& ledger);

/// The same remedies, for any throughput above zero.
[[nodiscard]] std::vector<Remedy> remedies_for(const Subject& subject, const Ledger& ledger,
                                               double target_tps);

}  // namespace pqledger::model
