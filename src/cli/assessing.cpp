#include "assessing.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/units.hpp"
#include "catalogue/baseline.hpp"
#include "choosing.hpp"
#include "measuring.hpp"
#include "options.hpp"
#include "timings.hpp"

namespace pqledger::cli {
namespace {

Options brief_seconds_option() {
  return {{"--seconds", "TIME",
           "Of the measurement here (default: until the ratios are precise,\nat most 6, or more "
           "for many schemes)"}};
}

/// One short run.
Timings time_briefly(const Arguments& arguments, const Ledger& ledger, const std::string& baseline,
                     const TimingNeeds& needs) {
  auto requests = read_schemes(arguments, needs.schemes);
  for (catalogue::Request& request : requests) {
    // A scheme that nobody implements still has its sizes.
    request.by_name = request.by_name && !request.provider.empty();
  }
  std::vector operations{Operation::verify};
  if (needs.signing) {
    operations.push_back(Operation::sign);
  }
  if (ledger.levers.verify == VerifyMode::prepared || arguments.has("--levers")) {
    operations.push_back(Operation::verify_prepared);
  }
  if (ledger.levers.verify == VerifyMode::batch || arguments.has("--levers")) {
    operations.push_back(Operation::verify_batch);
  }
  Measurement measurement{
      .list = measure::choose_tasks(requests, std::array{baseline, ledger.baseline}, operations)};
  if (measurement.list.tasks.empty()) {
    return {.origin = "unknown"};
  }
  measurement.list.warnings.clear();  // The assessment says what has no timing.
  add_recovery(measurement, ledger);
  const auto seconds = arguments.parsed("--seconds", parse_seconds);
  const double limit_s =
      std::max(6.0, static_cast<double>(measurement.list.tasks.size() * operations.size()));
  measurement.plan = {.seconds = seconds.value_or(limit_s),
                      .runs = 1,
                      .seed = read_seed(arguments).value_or(measure::kPaperSeed),
                      .threads = std::max(read_threads(arguments), 1)};
  if (!seconds) {
    measurement.plan.precision = 2 * *measure::kUntilPrecise.precision;
    measurement.plan.signer_precision = 2 * *measure::kUntilPrecise.signer_precision;
  }
  validate(measurement.plan);
  return timings_of(arguments, carry_out(measurement), baseline);
}

}  // namespace

Options assessment_options(const TimingNeeds& needs) {
  return common_options(std::string(needs.schemes) + ", or all in a file") + timings_option() +
         brief_seconds_option() + figure_option() + ledger_options();
}

analysis::Assessment read_assessment(const Arguments& arguments, Ledger fallback,
                                     const TimingNeeds& needs) {
  (void)read_format(arguments);  // Both are checked before the measurement.
  (void)read_threads(arguments);
  // The source comes first, since the other options may name a scheme that only it knows.
  const auto stored =
      wants_timings_here(arguments) ? std::nullopt : arguments.parsed("--timings", open_source);
  if (stored) {
    arguments.refuse(brief_seconds_option(), "--timings gives the timings");
    refuse_analysis_options(arguments, *stored);
  }
  const Ledger ledger = read_ledger(arguments, std::move(fallback));
  const std::string baseline = read_baseline(arguments, ledger.baseline);
  std::vector<Operation> further;
  if (needs.signing) {
    further.push_back(Operation::sign);
  }
  const auto uses = [&](Operation operation) {
    return catalogue::is_check(operation) || std::ranges::count(further, operation) > 0;
  };
  const Timings timings = stored ? timings_of(arguments, *stored, baseline, uses)
                                 : time_briefly(arguments, ledger, baseline, needs);
  return assess_timings(arguments, timings, ledger, baseline, further);
}

}  // namespace pqledger::cli
