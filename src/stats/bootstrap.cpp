#include "stats/bootstrap.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>
#include <utility>

#include "stats/summary.hpp"

namespace pqledger::stats {
namespace {

float weighted_sum(std::span<const float> picks, std::span<const float> values) {
  return std::transform_reduce(picks.begin(), picks.end(), values.begin(), 0.0F);
}

/// Each cluster's distribution function, at cuts that divide the pool into equal parts. Between two
/// cuts, a resample is taken to be spread as the pool is.
class Distributions {
 public:
  Distributions(const Clusters& clusters, std::span<const double> sorted)
      : sorted_(sorted), variances_(clusters.size()) {
    constexpr std::size_t kCuts = 64;
    std::vector<double> cuts;
    for (std::size_t cut = 1; cut <= kCuts; ++cut) {
      const double value = sorted[(cut * sorted.size() - 1) / kCuts];
      if (cuts.empty() || value > cuts.back()) {
        cuts.push_back(value);
        ranks_.push_back(
            static_cast<std::size_t>(std::ranges::upper_bound(sorted, value) - sorted.begin()));
      }
    }
    counts_.assign(cuts.size(), std::vector<float>(clusters.size()));
    const double median = sorted[(sorted.size() - 1) / 2];
    for (std::size_t i = 0; i < clusters.size(); ++i) {
      std::vector<std::size_t> between(cuts.size());
      double below = 0;
      for (const double value : clusters[i]) {
        ++between[static_cast<std::size_t>(std::ranges::lower_bound(cuts, value) - cuts.begin())];
        below += value <= median ? 1 : 0;
      }
      std::size_t total = 0;
      for (std::size_t cut = 0; cut < cuts.size(); ++cut) {
        counts_[cut][i] = static_cast<float>(total += between[cut]);
      }
      variances_[i] =
          static_cast<float>(total == 0 ? 0 : below * (1 - below / static_cast<double>(total)));
    }
  }

  /// `noise` is standard normal.
  [[nodiscard]] double median(std::span<const float> picks, double noise) const {
    const auto count = [&](const std::vector<float>& counts) {
      return static_cast<double>(weighted_sum(picks, counts));
    };
    const double total = count(counts_.back());
    if (total == 0) {
      return std::numeric_limits<double>::quiet_NaN();
    }
    const double rank = std::clamp(total / 2 + noise * std::sqrt(count(variances_)), 0.5, total);
    const auto cut = static_cast<std::size_t>(std::ranges::lower_bound(counts_, rank, {}, count) -
                                              counts_.begin());
    const double before = cut == 0 ? 0 : count(counts_[cut - 1]);
    const double share = (rank - before) / (count(counts_[cut]) - before);
    const std::size_t first = cut == 0 ? 0 : ranks_[cut - 1];
    const auto step = static_cast<std::size_t>(share * static_cast<double>(ranks_[cut] - first));
    return sorted_[std::min(first + step, ranks_[cut] - 1)];
  }

 private:
  std::span<const double> sorted_;
  std::vector<std::size_t> ranks_;          ///< The pool's values up to each cut.
  std::vector<std::vector<float>> counts_;  ///< The same for each cluster, by cut.
  std::vector<float> variances_;  ///< Of a resampled cluster's count up to the pool's median.
};

}  // namespace

Selection select_clusters(std::size_t clusters, std::size_t draws, Rng rng) {
  Selection selection(draws, std::vector<float>(clusters));
  for (std::vector<float>& picks : selection) {
    for (std::size_t pick = 0; pick < clusters; ++pick) {
      ++picks[rng.below(clusters)];
    }
  }
  return selection;
}

std::vector<double> bootstrap_medians(const Clusters& clusters, std::span<const double> sorted,
                                      const Selection& selection, Rng rng) {
  const Distributions distributions(clusters, sorted);
  std::vector<double> medians(selection.size());
  std::ranges::transform(selection, medians.begin(), [&](const std::vector<float>& picks) {
    return distributions.median(picks, rng.normal());
  });
  return medians;
}

Interval widen(const Interval& interval, double value, double factor, double error) {
  const auto stretch = [&](double end) {
    return std::exp(std::hypot(factor * std::log(end / value), error));
  };
  return {value / stretch(interval.low), value * stretch(interval.high)};
}

double median_error(std::vector<double> values) {
  std::ranges::for_each(values, [](double& value) { value = std::log(value); });
  std::ranges::sort(values);
  if (values.size() >= 12) {
    // Tukey's outer fences.
    const double lower = quantile(values, 0.25);
    const double upper = quantile(values, 0.75);
    for (double& value : values) {
      value = std::clamp(value, lower - 3 * (upper - lower), upper + 3 * (upper - lower));
    }
  }
  const auto count = static_cast<double>(values.size());
  return summarize(values).deviation.value() * std::sqrt(std::numbers::pi / 2 / count);
}

std::optional<Interval> percentile_interval(std::vector<double> draws) {
  std::erase_if(draws, [](double draw) { return !std::isfinite(draw); });
  if (draws.empty()) {
    return std::nullopt;
  }
  return Interval{select_quantile(draws, 0.025), select_quantile(draws, 0.975)};
}

}  // namespace pqledger::stats
