#include "catalogue/baseline.hpp"

#include <vector>

#include "catalogue/catalogue.hpp"

namespace pqledger::catalogue {
namespace {

void add_ratios(Timing& timing, Operation operation, const Costs& other, bool is_baseline) {
  const auto over = [&](Operation reference) -> std::optional<Estimate> {
    const auto found = other.timings.find(reference);
    if (found == other.timings.end()) {
      return std::nullopt;
    }
    return Estimate{timing.microseconds.value / found->second.microseconds.value};
  };
  const auto ratio = over(reference_operation(operation));
  if (is_baseline && !timing.ratio) {
    timing.ratio = ratio;
    timing.recovery_ratio = is_check(operation) ? over(Operation::recover) : std::nullopt;
  }
  if (ratio && other.scheme.is_classical()) {
    timing.classical_ratios.emplace(other.scheme.name, *ratio);
  }
}

}  // namespace

std::string level_matched_curve(const Scheme& scheme) {
  if (scheme.name == "ECDSA-P521" || scheme.level > 3) {
    return "ECDSA-P521";
  }
  return scheme.name == "ECDSA-P384" || scheme.level == 3 ? "ECDSA-P384" : "ECDSA-P256";
}

bool is_baseline_of(const Scheme& scheme, std::string_view baseline, const std::string& name,
                    const std::string& provider) {
  if (baseline == kLevelMatched) {
    return name == level_matched_curve(scheme);
  }
  const std::size_t at = baseline.find('@');
  Request request;
  request.scheme.name = baseline.substr(0, at);
  request.provider = at == std::string_view::npos ? "" : baseline.substr(at + 1);
  return request.matches(name, provider);
}

bool is_check(Operation operation) {
  return operation != Operation::keygen && operation != Operation::sign;
}

Operation reference_operation(Operation operation) {
  return is_check(operation) ? Operation::verify : operation;
}

void set_ratios(std::span<Costs> source, std::string_view baseline) {
  std::vector<const Costs*> references;
  for (const Costs& costs : source) {
    if (costs.scheme.is_classical() ||
        is_baseline_of(costs.scheme, baseline, costs.scheme.name, costs.provider)) {
      references.push_back(&costs);
    }
  }
  for (Costs& costs : source) {
    for (auto& [operation, timing] : costs.timings) {
      timing.ratio.reset();
      timing.recovery_ratio.reset();
      timing.classical_ratios.clear();
      for (const Costs* other : references) {
        add_ratios(timing, operation, *other,
                   is_baseline_of(costs.scheme, baseline, other->scheme.name, other->provider));
      }
    }
  }
}

void set_against_recovery(Costs& costs, const std::string& baseline) {
  for (auto& [operation, timing] : costs.timings) {
    if (timing.recovery_ratio) {
      timing.ratio = timing.classical_ratios[baseline] = *timing.recovery_ratio;
    }
  }
}

}  // namespace pqledger::catalogue
