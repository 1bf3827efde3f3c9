#pragma once

#include <optional>
#include <string>
#include <vector>

#include "catalogue/catalogue.hpp"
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
  std::vector<std::string> warnings;  ///< About the whole source; each timing has its own doubts.
  std::vector<import::Unplaced> unplaced;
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

/// Applies `--seed`, `--threads` and `--figure` to a recording. With `uses`, it analyses no more
/// than the costs of those operations need. An empty `baseline` is the recording's own, or else
/// ECDSA-secp256k1.
[[nodiscard]] Timings timings_of(const Arguments& arguments, const Stored& stored,
                                 const std::string& baseline,
                                 const std::optional<catalogue::Uses>& uses = {});
[[nodiscard]] Timings timings_of(const Arguments& arguments, const measure::Recording& recording,
                                 const std::string& baseline,
                                 const std::optional<catalogue::Uses>& uses = {});

/// The rows that were not used, apart from those of known schemes that `wanted` leaves out.
[[nodiscard]] std::vector<import::Unplaced> unplaced_among(
    const Timings& timings, const std::optional<std::vector<catalogue::Request>>& wanted);

/// "times.csv:3: ML-DSA-44 is not used: why".
[[nodiscard]] std::string describe(const Timings& timings, const import::Unplaced& row);

/// Throws InputError if the source is no recording and an option was given that only one can use.
void refuse_analysis_options(const Arguments& arguments, const Stored& stored);

}  // namespace pqledger::cli
