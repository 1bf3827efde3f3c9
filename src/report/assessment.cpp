#include "report/assessment.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/text.hpp"
#include "pqledger/error.hpp"
#include "wording.hpp"

namespace pqledger::report {

std::optional<double> Row::time_us(Operation operation) const {
  const auto timing = costs.timing(operation);
  return timing ? std::optional(timing->microseconds.value) : std::nullopt;
}

std::optional<Estimate> Row::ratio(Operation operation) const {
  const auto timing = costs.timing(operation);
  return timing ? timing->ratio : std::nullopt;
}

std::vector<Costs> Assessment::costs() const {
  std::vector<Costs> all(rows.size());
  std::ranges::transform(rows, all.begin(), &Row::costs);
  return all;
}

std::string Assessment::time_baseline() const {
  return level_matched ? "the curve of its level" : baseline.name;
}

Assessment Assessment::with(const std::vector<Costs>& other) const {
  Assessment result = assess(other, baseline, ledger, origin);
  result.level_matched = level_matched;
  result.baseline_implementation = baseline_implementation;
  return result;
}

Assessment assess(const std::vector<Costs>& costs, const Scheme& baseline, const Ledger& ledger,
                  const std::string& origin) {
  if (costs.empty()) {
    throw InputError("no scheme is left to assess; check --schemes");
  }
  const std::vector<Costs> baseline_alone{{.scheme = baseline}};
  Assessment assessment{.ledger = ledger,
                        .baseline = baseline,
                        .baseline_bounds = capacity(baseline_alone, baseline, ledger).front(),
                        .origin = origin};
  const std::vector<Capacity> bounds = capacity(costs, baseline, ledger);
  std::vector<std::string> carrying;
  for (std::size_t i = 0; i < costs.size(); ++i) {
    assessment.rows.push_back({label_among(costs[i], costs), costs[i], bounds[i]});
    if (ledger.key == KeyMode::recovered && bounds[i].key != KeyMode::recovered) {
      carrying.push_back(assessment.rows.back().label);
    }
  }
  if (!carrying.empty()) {
    assessment.warnings.push_back(
        fmt::format("no key can be recovered from a signature of {}, so it is counted as carried",
                    in_few_words(carrying)));
  }
  return assessment;
}

}  // namespace pqledger::report
