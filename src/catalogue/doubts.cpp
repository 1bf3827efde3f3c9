#include "catalogue/doubts.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "base/text.hpp"

namespace pqledger::catalogue {
namespace {

/// The timings in use that pass `test`, as "ML-DSA-44 sign", or by the scheme alone if all of its
/// do.
std::vector<std::string> timings_where(std::span<const Costs> all, const Uses& uses,
                                       const std::function<bool(const Timing&)>& test) {
  std::vector<std::string> names;
  std::set<std::string> listed;
  for (const Costs& costs : all) {
    std::vector<std::string> own;
    bool is_whole = true;
    for (const auto& [operation, timing] : costs.timings) {
      if (test(timing) && uses(operation)) {
        own.push_back(costs.scheme.name + " " + to_string(operation));
      }
      is_whole = is_whole && test(timing);
    }
    if (is_whole && !own.empty()) {
      own = {costs.scheme.name};
    }
    std::ranges::copy_if(own, std::back_inserter(names),
                         [&](const std::string& name) { return listed.insert(name).second; });
  }
  return names;
}

}  // namespace

std::vector<std::string> doubts_about(std::span<const Costs> all, const Uses& uses) {
  std::map<std::string, std::vector<Costs>> doubted;
  for (const Costs& costs : all) {
    std::set<std::string> doubts;
    for (const auto& [operation, timing] : costs.timings) {
      if (uses(operation)) {
        doubts.insert(timing.doubts.begin(), timing.doubts.end());
      }
    }
    for (const std::string& doubt : doubts) {
      doubted[doubt].push_back(costs);
    }
  }
  std::vector<std::string> warnings;
  warnings.reserve(doubted.size());
  for (const auto& one : doubted) {
    const auto has_it = [&](const Timing& timing) {
      return std::ranges::count(timing.doubts, one.first) > 0;
    };
    warnings.push_back(
        fmt::format("{}: {}", in_few_words(timings_where(one.second, uses, has_it)), one.first));
  }
  return warnings;
}

std::string observed_mark(std::span<const Costs> all, const Uses& uses) {
  const auto where = [&](const std::function<bool(const Timing&)>& test) {
    return timings_where(all, uses, test);
  };
  const std::vector<std::string> observed = where(&Timing::is_as_observed);
  if (observed.empty()) {
    return {};
  }
  const bool is_all = where(std::not_fn(&Timing::is_as_observed)).empty();
  const bool is_busy =
      !where([](const Timing& timing) { return timing.conditions == Conditions::busy; }).empty();
  return fmt::format(", {}as observed{}", is_all ? "" : "with " + in_few_words(observed, 3) + " ",
                     is_busy ? " on a busy host" : "");
}

}  // namespace pqledger::catalogue
