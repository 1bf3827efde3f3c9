#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "pqledger/interval.hpp"

namespace pqledger::stats {

inline constexpr double kNormal975 = 1.959964;

/// The `p` quantile of ascending values, interpolated between neighbours (Hyndman and Fan's type 7,
/// NumPy's default). Throws std::invalid_argument if there are none or `p` is outside [0, 1].
[[nodiscard]] double quantile(std::span<const double> sorted, double p);

/// The same of values in any order, which it rearranges.
[[nodiscard]] double select_quantile(std::span<double> values, double p);

/// Of values in any order. Throws std::invalid_argument if there are none.
[[nodiscard]] double median(std::vector<double> values);

struct Summary {
  std::size_t count = 0;
  double median = 0;
  double p5 = 0;
  double p95 = 0;
  double p99 = 0;
  double mean = 0;
  std::optional<double> deviation;  ///< The sample standard deviation; one value has none.
};

/// Of values in any order; none is discarded. Throws std::invalid_argument if there are none.
[[nodiscard]] Summary summarize(std::vector<double> values);

/// The 97.5th percentile of Student's t, with at least one degree of freedom.
[[nodiscard]] double student_975(std::size_t freedom);

/// Student's 95% interval of the mean. Empty for a single value.
[[nodiscard]] std::optional<Interval> mean_interval(const Summary& summary);

/// Wilson's 95% interval of a share that was seen in so many independent trials, at least one.
[[nodiscard]] Interval share_interval(double share, double trials);

/// The sample standard deviation over the mean, in percent. Empty for fewer than two values.
[[nodiscard]] std::optional<double> variation_percent(std::vector<double> values);

}  // namespace pqledger::stats
