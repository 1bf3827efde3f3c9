#pragma once

#include <string>

#include "model/sweep.hpp"
#include "pqledger/assessment.hpp"

/// A row as the model's levers take it, and the names of what they give.
namespace pqledger::analysis {

[[nodiscard]] model::Subject subject_of(const Assessment& assessment, const Row& row);

/// For JSON and CSV: the budget's name, "C2" or "C3".
[[nodiscard]] std::string limit_key(const model::Limit& limit);

/// "C3", "C1", or "C1 gas" on a ledger with several budgets.
[[nodiscard]] std::string limit_label(const model::Limit& limit, const Ledger& ledger);

/// "propagation (C3)", "block space (C1)", "block space (C1, gas)".
[[nodiscard]] std::string limit_words(const model::Limit& limit, const Ledger& ledger);

/// "7.923 MB", "25%", "100M", "stored".
[[nodiscard]] std::string value_words(model::Quantity quantity, double value);

}  // namespace pqledger::analysis
