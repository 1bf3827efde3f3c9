#pragma once

#include "command.hpp"
#include "study/timings.hpp"

namespace pqledger::cli {

[[nodiscard]] Options timings_option();
[[nodiscard]] Options figure_option();

/// Whether `--timings` asks for a measurement now.
[[nodiscard]] bool wants_timings_here(const Arguments& arguments);

/// `--seed`, `--threads` and `--figure`.
[[nodiscard]] study::Statistics read_statistics(const Arguments& arguments);

/// Throws InputError if the source is no recording and an option was given that only one can use.
void refuse_analysis_options(const Arguments& arguments, const study::Stored& stored);

}  // namespace pqledger::cli
