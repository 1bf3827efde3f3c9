#include "report/assessment.hpp"

#include <algorithm>
#include <functional>

#include <fmt/core.h>

#include "base/text.hpp"
#include "base/units.hpp"
#include "pqledger/error.hpp"
#include "wording.hpp"

namespace pqledger::report {
namespace {

/// Says where a setting does not do what its name suggests, or goes past the protocol.
void add_warnings(Assessment& assessment) {
  const auto warn = [&](bool asked, const std::string& before, const char* after,
                        const std::function<bool(const Row&)>& applies) {
    std::vector<std::string> labels;
    for (const Row& row : assessment.rows) {
      if (asked && applies(row)) {
        labels.push_back(row.label);
      }
    }
    if (!labels.empty()) {
      assessment.warnings.push_back(fmt::format("{} {}{}", before, in_few_words(labels), after));
    }
  };
  const auto is_new = [&](const Row& row) {
    return row.costs.scheme.name != assessment.baseline.name;
  };
  const Levers& levers = assessment.ledger.levers;
  const bool recovered = assessment.ledger.key == KeyMode::recovered;
  warn(recovered, "no key can be recovered from a signature of", ", so it is counted as carried",
       [](const Row& row) { return row.bounds.key == KeyMode::carried; });
  warn(recovered, "key recovery is an experimental mode of",
       ", which no standard has; the times are those of ordinary verification, and FN-DSA-keyrec "
       "has its own",
       [](const Row& row) {
         const Scheme& scheme = row.costs.scheme;
         return row.bounds.key == KeyMode::recovered && !scheme.is_classical() &&
                !scheme.always_recovers_key;
       });
  warn(levers.verify != VerifyMode::plain,
       fmt::format("these timings have no verify-{} for", to_string(levers.verify)),
       ", so plain verification is used",
       [&](const Row& row) { return is_new(row) && row.bounds.verified_by == Operation::verify; });
  if (const auto& proof = levers.proof) {
    warn(true, fmt::format("the proof '{}' does not cover", proof->name),
         ", so nothing is aggregated there",
         [&](const Row& row) { return is_new(row) && !proof->covers(row.costs.scheme.name); });
    warn(!proof->signatures_per_s, "nobody has timed the proof, so no prover limits", "",
         [&](const Row& row) { return is_new(row) && proof->covers(row.costs.scheme.name); });
  }
  const Overhead& overhead = assessment.ledger.overhead;
  if (const auto most = overhead.most_validators; most && overhead.validators > *most) {
    assessment.warnings.push_back(
        fmt::format("the protocol allows {} validators, not {}; the figures are as if it did",
                    format_count(*most), format_count(overhead.validators)));
  }
}

}  // namespace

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
  Assessment result = assess(other, baseline_costs, ledger, origin);
  result.level_matched = level_matched;
  result.cross_checks = cross_checks;
  result.baseline_implementation = baseline_implementation;
  return result;
}

Assessment assess(const std::vector<Costs>& costs, const Costs& baseline, const Ledger& ledger,
                  const std::string& origin) {
  if (costs.empty()) {
    throw InputError("no scheme is left to assess; check --schemes");
  }
  Assessment assessment;
  assessment.ledger = ledger;
  assessment.baseline = baseline.scheme;
  assessment.baseline_costs = baseline;
  assessment.baseline_bounds = capacity({&baseline, 1}, baseline, ledger).front();
  assessment.origin = origin;
  const std::vector<Capacity> bounds = capacity(costs, baseline, ledger);
  const std::vector<std::string> labels = labels_of(costs);
  for (std::size_t i = 0; i < costs.size(); ++i) {
    assessment.rows.push_back({labels[i], costs[i], bounds[i]});
  }
  add_warnings(assessment);
  return assessment;
}

}  // namespace pqledger::report
