#include "analysis/limits.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "analysis/wording.hpp"

namespace pqledger::analysis {
namespace {

bool has_several_limits(const Ledger& ledger) {
  return std::ranges::any_of(ledger.other_budgets,
                             [](const Budget& budget) { return budget.limit.has_value(); });
}

}  // namespace

model::Subject subject_of(const Assessment& assessment, const Row& row) {
  return {row.costs, assessment.baseline_costs};
}

std::string limit_key(const model::Limit& limit) {
  return limit.constraint == Constraint::payload ? limit.budget : to_string(limit.constraint);
}

std::string limit_label(const model::Limit& limit, const Ledger& ledger) {
  const bool named = limit.constraint == Constraint::payload && has_several_limits(ledger);
  return to_string(limit.constraint) + (named ? " " + limit.budget : "");
}

std::string limit_words(const model::Limit& limit, const Ledger& ledger) {
  const bool named = limit.constraint == Constraint::payload && has_several_limits(ledger);
  return named ? fmt::format("block space (C1, {})", limit.budget) : resource(limit.constraint);
}

std::string value_words(model::Quantity quantity, double value) {
  if (quantity != model::Quantity::count && quantity != model::Quantity::factor) {
    return format_quantity(quantity, value);
  }
  if (value >= 1e6) {
    return value >= 1e9 ? fmt::format("{:.4g}G", value / 1e9) : fmt::format("{:.4g}M", value / 1e6);
  }
  return value >= 1000 ? whole(value) : fmt::format("{:.4g}", value);
}

}  // namespace pqledger::analysis
