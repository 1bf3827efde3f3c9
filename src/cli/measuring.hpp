#pragma once

#include <optional>
#include <string>
#include <vector>

#include "command.hpp"
#include "console.hpp"
#include "study/measuring.hpp"

namespace pqledger::cli {

[[nodiscard]] Options measuring_options();

/// From measuring_options() and the common options.
[[nodiscard]] study::MeasureRequest read_measure_request(const Arguments& arguments);

/// "verify,sign", in the order of Operation.
[[nodiscard]] std::vector<Operation> parse_operations(const std::string& list);

/// Tells the user how a job goes, for as long as it lives.
class Commentary {
 public:
  [[nodiscard]] study::Observer observer();

 private:
  std::optional<ProgressBar> bar_;
};

/// With a commentary, and a word on what an interrupt has left in the run file.
[[nodiscard]] study::Source measure_aloud(study::Measurement measurement);

}  // namespace pqledger::cli
