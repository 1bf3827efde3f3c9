#pragma once

#include <optional>
#include <string>

#include "command.hpp"
#include "measure/recording.hpp"
#include "measure/tasks.hpp"
#include "pqledger/ledger.hpp"

namespace pqledger::cli {

/// A measurement that is ready to start.
struct Measurement {
  measure::TaskList list;
  measure::Plan plan;
  std::optional<int> cpu;
  std::string run_file;  ///< Empty if the timings are not to be stored.
  Tree ledger;           ///< Stored with them.
};

[[nodiscard]] Options measuring_options();

/// From measuring_options(), `--schemes` and `--seed`. See choose_tasks for `baselines`.
[[nodiscard]] Measurement read_measurement(const Arguments& arguments,
                                           const std::vector<std::string>& baselines);

/// Also times key recovery for each scheme that the ledger checks that way.
void add_recovery(Measurement& measurement, const Ledger& ledger);

/// "verify,sign", in the order of Operation.
[[nodiscard]] std::vector<Operation> parse_operations(const std::string& list);

/// Measures on one core at a time, showing progress and storing each round as it ends.
[[nodiscard]] measure::Recording carry_out(Measurement measurement);

}  // namespace pqledger::cli
