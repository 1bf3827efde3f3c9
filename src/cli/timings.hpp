#pragma once

#include <optional>
#include <string>
#include <vector>

#include "command.hpp"
#include "import/import.hpp"
#include "measure/analysis.hpp"

/// The sources of timings: a measurement, a run file, another tool's file, or a paper.
namespace pqledger::cli {

struct Timings {
  std::string label;   ///< The source's name, or its file's without the folder.
  std::string origin;  ///< What its numbers are.
  /// With ratios to the baseline, where this source has it.
  std::vector<Costs> costs;
  std::vector<std::string> warnings;
  std::optional<measure::Analysis> analysis;  ///< If they are pqledger's own.
};

[[nodiscard]] Options timings_option();
[[nodiscard]] Options figure_option();

/// Whether `--timings` asks for a measurement now.
[[nodiscard]] bool wants_timings_here(const Arguments& arguments);

/// A source as it is stored: one of the two is there.
struct Stored {
  std::string label;
  std::optional<measure::Recording> recording;
  std::optional<import::Source> foreign;
};

/// `source` is a published source's name, or a path. Throws InputError.
[[nodiscard]] Stored open_source(const std::string& source);

/// Applies `--seed`, `--threads` and `--figure` to a recording. An empty `baseline` is the
/// recording's own, or else ECDSA-secp256k1.
[[nodiscard]] Timings timings_of(const Arguments& arguments, const Stored& stored,
                                 const std::string& baseline);
[[nodiscard]] Timings timings_of(const Arguments& arguments, const measure::Recording& recording,
                                 const std::string& baseline);

/// Throws InputError if the source is no recording and an option was given that only one can use.
void refuse_analysis_options(const Arguments& arguments, const Stored& stored);

}  // namespace pqledger::cli
