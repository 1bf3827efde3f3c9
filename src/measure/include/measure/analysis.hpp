#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "catalogue/doubts.hpp"
#include "measure/recording.hpp"
#include "pqledger/costs.hpp"
#include "stats/summary.hpp"

/// What a recording shows, as a pure function of it. docs/method.md gives the rules.
namespace pqledger::measure {

inline constexpr std::size_t kBootstrapDraws = 4000;
/// The paper's protocol sets a round aside if its hash probe exceeds the median by more than this.
inline constexpr double kRoundFilterPercent = 20;
/// A reading is quiet if the core's operations a cycle are within this of the floor's.
inline constexpr double kQuietWindowPercent = 1.5;
/// In a run without windows, a slice is if the integer probe stays within this of its floor.
inline constexpr double kQuietSlicePercent = 5;
inline constexpr std::size_t kFewestQuietClusters = 3;

/// One operation of one subject. Times are in microseconds.
struct Series {
  std::size_t subject = 0;
  Operation operation = Operation::verify;
  Conditions conditions = Conditions::observed;
  stats::Summary pooled;
  /// The median of the runs' medians; under the quiet protocol, the pooled one. Its interval is the
  /// bootstrap's for the pooled median, widened if need be to hold the value. Data that cannot bear
  /// an interval gets none.
  Estimate median;
  /// Over the baseline's same operation; a prepared verification is set against its plain one.
  std::optional<Estimate> ratio;
  std::map<std::string, Estimate> classical_ratios;  ///< The same, for each classical scheme.
  std::optional<Estimate> recovery_ratio;            ///< As in Timing.
  std::optional<double> cv_percent;                  ///< Of the runs' medians.
  Interval run_range;                                ///< The lowest and the highest of those.
  std::size_t fewest_per_run = 0;
  double blocks = 0;  ///< Or slices, that hold its timings; a part of one counts as its share.
  std::size_t clusters = 0;  ///< That hold any.
  std::size_t smallest_pool = 0;
  bool is_long = false;       ///< Each of its slices was one call.
  double kept_percent = 100;  ///< Of its blocks, by the filter.
  std::vector<std::string> doubts;

  /// Whether the interval of its ratio, or failing a ratio that of its median, has a half-width of
  /// at most this share of the value.
  [[nodiscard]] bool is_within(double precision) const;
};

/// The medians of a round's probes.
struct ProbeReading {
  int run = 0;
  int round = 0;
  double hash_us = 0;
  double ecdsa_us = 0;
  std::optional<double> integer_us;  ///< Under the quiet protocol.
  double hash_excess_percent = 0;    ///< Over the median of all rounds.
  bool excluded = false;             ///< By the paper's round filter.
  double kept_percent = 100;         ///< Of its blocks.
};

/// What the quiet protocol's probes say of the whole measurement.
struct Quietness {
  double floor_us = 0;  ///< The 2nd percentile of the integer probe between slices.
  /// The integer operations that the core did at its best, in the time of one dependent one.
  double operations_per_cycle = 0;
  bool contended_throughout = false;  ///< Even that was no undisturbed core.
  double kept_percent = 0;            ///< Of all slices, counting parts.
  /// The integer probe at the clock speed that the quiet figures refer to.
  std::optional<double> probe_ns;
  double clock_error = 0;  ///< What that speed adds to the 95 % half-width of a time, as a share.
};

/// Plain verification on several threads at once, as observed.
struct Scaling {
  std::size_t subject = 0;
  int threads = 0;
  std::size_t turns = 0;
  double one_thread_per_s = 0;  ///< A median over the turns, like the next two.
  double per_s = 0;
  Estimate speedup;  ///< Over the same turn's one thread.
};

struct Analysis {
  Header header;
  std::string baseline;  ///< What the ratios refer to.
  std::uint64_t seed = 0;
  std::size_t runs = 0;
  std::optional<Ending> ending;
  std::vector<ProbeReading> probes;    ///< Empty unless the protocol interleaves.
  std::optional<Quietness> quietness;  ///< Under the quiet protocol.
  std::vector<Series> series;      ///< From the slices or rounds that the protocol's filter keeps.
  std::vector<Series> unfiltered;  ///< The same series, in the same order, as observed.
  std::vector<Observation> observations;  ///< One for each subject, over all rounds.
  std::vector<Scaling> scaling;
  std::vector<Series> untimed;        ///< Planned, but in no finished round.
  std::vector<std::string> warnings;  ///< About the whole; each series has its own doubts.

  [[nodiscard]] std::size_t excluded_rounds() const;
};

struct AnalysisOptions {
  std::string baseline;               ///< See catalogue/baseline.hpp; the recording's own if empty.
  std::optional<std::uint64_t> seed;  ///< The recording's own if empty.
  int threads = 0;                    ///< The result does not depend on it.
  std::size_t draws = kBootstrapDraws;
  catalogue::Uses uses = catalogue::any_operation;  ///< The operations that get a series.
  bool needs_unfiltered = true;  ///< If not, `unfiltered` and each `kept_percent` may be missing.
};

[[nodiscard]] Analysis analyze(const Recording& recording, const AnalysisOptions& options);

/// One for each subject that has a series, in order, from `series` or `unfiltered` of the analysis.
[[nodiscard]] std::vector<Costs> to_costs(const Analysis& analysis,
                                          const std::vector<Series>& series);

/// The time to reject a signature over the time to accept it, if both were seen.
[[nodiscard]] std::optional<double> rejection_share(const Observation& observation);

}  // namespace pqledger::measure
