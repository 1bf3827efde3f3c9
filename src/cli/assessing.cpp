#include "assessing.hpp"

#include <map>
#include <utility>

#include "base/units.hpp"
#include "catalogue/baseline.hpp"
#include "measuring.hpp"
#include "options.hpp"
#include "sources.hpp"

namespace pqledger::cli {
namespace {

Options brief_seconds_option() {
  return {{"--seconds", "TIME",
           "Of the measurement here (default: until the ratios are precise,\nat most 6, or more "
           "for many schemes)"}};
}

/// A pipe can be read only once, and `replay` asks for each chain.
study::Source open_once(const std::string& name) {
  static std::map<std::string, study::Source> opened;
  study::Source& source = opened[name];
  if (!source) {
    source = study::open_source(name);
  }
  return source;
}

}  // namespace

Options assessment_options(const std::string& default_schemes) {
  return common_options(default_schemes + ", or all in a file") + timings_option() +
         brief_seconds_option() + figure_option() + ledger_options();
}

study::AssessRequest read_assess_request(const Arguments& arguments, Ledger fallback) {
  (void)read_format(arguments);  // Checked before the measurement.
  // The source comes first, since the other options may name a scheme that only it knows.
  const study::Source stored =
      wants_timings_here(arguments) ? nullptr : *arguments.parsed("--timings", open_once);
  if (stored) {
    arguments.refuse(brief_seconds_option(), "--timings gives the timings");
    refuse_analysis_options(arguments, *stored);
  }
  return {.ledger = read_ledger(arguments, std::move(fallback)),
          .selection = read_selection(arguments),
          .timings = stored,
          .seconds = arguments.parsed("--seconds", parse_seconds),
          .every_check = arguments.has("--levers"),
          .level_matched = read_baseline(arguments, "") == catalogue::kLevelMatched,
          .statistics = read_statistics(arguments)};
}

analysis::Assessment read_assessment(const Arguments& arguments, Ledger fallback) {
  return study::assess(read_assess_request(arguments, std::move(fallback)),
                       Commentary().observer());
}

}  // namespace pqledger::cli
