#include "sources.hpp"

#include <array>

#include "base/names.hpp"
#include "options.hpp"

namespace pqledger::cli {

Options timings_option() {
  return {
      {"--timings", "SOURCE",
       "here (default), paper, another published source, a run file,\nor another tool's results"}};
}

Options figure_option() {
  return {{"--figure", "WHICH",
           "Of measured timings: quiet (default), or observed, which keeps\nthe times when the "
           "machine was busy"}};
}

bool wants_timings_here(const Arguments& arguments) {
  (void)read_statistics(arguments);  // Checked before any long work.
  return name_key(arguments.text_or("--timings", "here")) == "here";
}

study::Statistics read_statistics(const Arguments& arguments) {
  const auto parse = [](const std::string& name) {
    return choose("figure", name, std::to_array<std::string_view>({"quiet", "observed"}));
  };
  return {read_seed(arguments), read_threads(arguments), arguments.parsed("--figure", parse) == 1U};
}

void refuse_analysis_options(const Arguments& arguments, const study::Stored& stored) {
  if (!stored.recording) {
    arguments.refuse(seed_option() + figure_option(),
                     stored.label + " has no raw timings to analyse");
  }
}

}  // namespace pqledger::cli
