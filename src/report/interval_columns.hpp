#pragma once

#include <functional>
#include <optional>
#include <string>

#include "report/vocabulary.hpp"
#include "table_builder.hpp"

namespace pqledger::report {

template <typename Item>
struct EstimateOf {
  using Function = std::function<std::optional<Estimate>(const Item&)>;
};

/// The fields `STEM_ci_low` and `STEM_ci_high`, each followed by `unit`.
template <typename Item>
void add_ends(TableBuilder<Item>& table, const std::string& stem, const std::string& unit,
              const typename EstimateOf<Item>::Function& estimate) {
  table
      .field(stem + "_ci_low" + unit,
             [&](const Item& row) { return end_of(estimate(row), &Interval::low); })
      .field(stem + "_ci_high" + unit,
             [&](const Item& row) { return end_of(estimate(row), &Interval::high); });
}

/// Both ends in one column, for people.
template <typename Item>
void add_interval(TableBuilder<Item>& table, const typename EstimateOf<Item>::Function& estimate) {
  table.quantity("95% interval", [&](const Item& row) {
    const std::optional<Estimate> found = estimate(row);
    return found && found->interval
               ? number(found->interval->low) + "–" + number(found->interval->high)
               : "";
  });
}

}  // namespace pqledger::report
