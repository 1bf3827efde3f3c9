#include "command.hpp"
#include "measuring.hpp"
#include "options.hpp"
#include "sources.hpp"
#include "study_folder.hpp"

namespace pqledger::cli {
namespace {

int study_here(const Arguments& arguments) {
  const Ledger ledger = read_ledger(arguments);
  study::MeasureRequest request = read_measure_request(arguments);
  request.ledger = ledger;
  const std::string folder = read_folder(arguments);
  request.run_file = run_file_in(folder);
  const study::Measurement measurement = study::prepare(request);
  prepare_study_folder(folder);
  return publish_measured("study", arguments, folder, *measure_aloud(measurement), ledger);
}

int run_study(const Arguments& arguments) {
  // Every option is checked before the long work.
  (void)read_format(arguments);
  (void)read_threads(arguments);
  check_report_options(arguments);
  if (wants_timings_here(arguments)) {
    return study_here(arguments);
  }
  arguments.refuse(measuring_options(), "--timings gives the timings");
  return publish_stored("study", arguments, **arguments.parsed("--timings", study::open_source));
}

}  // namespace

Command study_command() {
  return {.name = "study",
          .summary = "Measure the schemes here, say what binds, and write a report",
          .example = "pqledger study --block-size 4MB --interval 10min --out my-study",
          .options = folder_option() + common_options("paper") + timings_option() +
                     figure_option() + measuring_options() + ledger_options() + report_options(),
          .run = run_study};
}

}  // namespace pqledger::cli
