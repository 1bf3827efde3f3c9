#include "catalogue/baseline.hpp"

#include <vector>

#include "catalogue/catalogue.hpp"

namespace pqledger::catalogue {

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

Operation reference_operation(Operation operation) {
  return operation == Operation::verify_prepared || operation == Operation::verify_batch
             ? Operation::verify
             : operation;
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
      timing.classical_ratios.clear();
      for (const Costs* other : references) {
        const auto reference = other->timings.find(reference_operation(operation));
        if (reference == other->timings.end()) {
          continue;
        }
        const Estimate ratio{timing.microseconds.value / reference->second.microseconds.value};
        if (!timing.ratio &&
            is_baseline_of(costs.scheme, baseline, other->scheme.name, other->provider)) {
          timing.ratio = ratio;
        }
        if (other->scheme.is_classical()) {
          timing.classical_ratios.emplace(other->scheme.name, ratio);
        }
      }
    }
  }
}

}  // namespace pqledger::catalogue
