#pragma once

#include <string>
#include <vector>

#include "analysis/comparison.hpp"
#include "pqledger/study.hpp"

namespace pqledger::study {

struct CompareRequest {
  std::vector<Source> sources;
  std::vector<std::string> paths;  ///< One for each, to tell those of one name apart.
  Ledger ledger;                   ///< On which the findings are tested.
  std::string baseline;            ///< In its canonical spelling.
  Selection selection;
  std::vector<Operation> operations;  ///< Empty for all.
  Statistics statistics;
};

[[nodiscard]] analysis::Comparison compare(const CompareRequest& request);

}  // namespace pqledger::study
