#include <algorithm>

#include "command.hpp"
#include "measuring.hpp"
#include "options.hpp"
#include "profile/ledger_tree.hpp"
#include "study_folder.hpp"
#include "timings.hpp"

namespace pqledger::cli {
namespace {

int study_here(const Arguments& arguments) {
  const Ledger ledger = read_ledger(arguments);
  Measurement measurement =
      read_measurement(arguments, {read_baseline(arguments, ledger.baseline), ledger.baseline});
  if (std::ranges::count(measurement.list.tasks.front().operations, Operation::verify) == 0) {
    throw InputError("--operations: a study needs verify to tell what binds; add it");
  }
  add_recovery(measurement, ledger);
  measure::add_cross_checks(measurement.list);
  const std::string folder = read_folder(arguments);
  measurement.run_file = run_file_in(folder);
  measurement.ledger = profile::to_tree(ledger);
  prepare_study_folder(folder);
  return publish_measured("study", arguments, folder, carry_out(measurement), ledger);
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
  return publish_stored("study", arguments, *arguments.parsed("--timings", open_source));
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
