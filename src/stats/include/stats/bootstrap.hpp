#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "base/random.hpp"
#include "pqledger/interval.hpp"

/// The hierarchical bootstrap: each draw picks clusters with replacement, resamples the values
/// within each pick, and takes the median of the pool.
namespace pqledger::stats {

/// The values of one series by cluster. A cluster may be empty.
using Clusters = std::vector<std::vector<double>>;

/// For each draw, how often it picks each cluster. Series that share a selection see the same
/// clusters in every draw, so drift that is common to them cancels in their ratio.
using Selection = std::vector<std::vector<float>>;

[[nodiscard]] Selection select_clusters(std::size_t clusters, std::size_t draws, Rng rng);

/// One median a draw; NaN where the picked clusters are all empty. `sorted` is all their values in
/// ascending order. Resampling within the picks only moves the median's rank by a binomial count,
/// which is drawn from its normal limit, so a draw's cost does not grow with the values.
[[nodiscard]] std::vector<double> bootstrap_medians(const Clusters& clusters,
                                                    std::span<const double> sorted,
                                                    const Selection& selection, Rng rng);

/// The interval around a positive `value`, on a logarithmic scale: each side is stretched by
/// `factor`, and an independent error whose 95 % half-width is `error` is added in quadrature.
[[nodiscard]] Interval widen(const Interval& interval, double value, double factor, double error);

/// The relative standard error of the median of a sample of positive values, taking them to be
/// log-normal. Needs two values. A few wild ones among many are pulled in first.
[[nodiscard]] double median_error(std::vector<double> values);

/// The 2.5th and 97.5th percentiles of the finite draws; empty if there are none.
[[nodiscard]] std::optional<Interval> percentile_interval(std::vector<double> draws);

}  // namespace pqledger::stats
