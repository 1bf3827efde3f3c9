#include "stats/bootstrap.hpp"

#include <algorithm>
#include <cmath>

#include <gtest/gtest.h>

#include "stats/summary.hpp"

namespace pqledger::stats {
namespace {

std::vector<double> medians_of(const Clusters& clusters, const Selection& selection, Rng rng) {
  std::vector<double> sorted;
  for (const std::vector<double>& values : clusters) {
    sorted.insert(sorted.end(), values.begin(), values.end());
  }
  std::ranges::sort(sorted);
  return bootstrap_medians(clusters, sorted, selection, rng);
}

/// The paper's procedure, word for word.
std::vector<double> resample_every_value(const Clusters& clusters, const Selection& selection,
                                         Rng rng) {
  std::vector<double> medians;
  for (const std::vector<float>& picks : selection) {
    std::vector<double> pool;
    for (std::size_t i = 0; i < clusters.size(); ++i) {
      for (std::size_t draw = 0; draw < static_cast<std::size_t>(picks[i]) * clusters[i].size();
           ++draw) {
        pool.push_back(clusters[i][rng.below(clusters[i].size())]);
      }
    }
    medians.push_back(median(pool));
  }
  return medians;
}

TEST(Bootstrap, TwoValuesGiveTheHandCalculatedInterval) {
  // The four resamples of {1, 3} have the medians 1, 2, 2 and 3.
  const Interval interval =
      *percentile_interval(medians_of({{1, 3}}, select_clusters(1, 1000, Rng(1)), Rng(2)));
  EXPECT_EQ(interval.low, 1);
  EXPECT_EQ(interval.high, 3);
}

TEST(Bootstrap, GivesTheIntervalOfResamplingEveryValue) {
  Rng rng(3);
  for (const auto& [count, size, drift] :
       {std::tuple{1, 301, 0.0}, {24, 3, 1.0}, {16, 50, 0.0}, {16, 50, 1.0}, {16, 50, 30.0}}) {
    Clusters clusters(count, std::vector<double>(size));
    for (std::vector<double>& values : clusters) {
      const double centre = drift * rng.normal();
      // Rounding makes ties, as a clock's ticks do.
      std::ranges::generate(values, [&] { return std::round(50 * (centre + 3 * rng.normal())); });
    }
    const Selection selection = select_clusters(clusters.size(), 3000, Rng(4));
    const Interval ours = *percentile_interval(medians_of(clusters, selection, Rng(5)));
    const Interval exact = *percentile_interval(resample_every_value(clusters, selection, Rng(6)));
    EXPECT_NEAR(ours.low, exact.low, 0.08 * (exact.high - exact.low)) << size << " " << drift;
    EXPECT_NEAR(ours.high, exact.high, 0.08 * (exact.high - exact.low)) << size << " " << drift;
  }
}

TEST(Bootstrap, ADrawOfEmptyClustersIsLeftOutOfTheInterval) {
  const auto medians = medians_of({{5}, {}}, {{0, 2}, {1, 1}}, Rng(1));
  EXPECT_TRUE(std::isnan(medians[0]));
  EXPECT_EQ(percentile_interval(medians)->low, 5);
  EXPECT_FALSE(percentile_interval({medians[0]}));
}

TEST(Widen, AddsErrorsInQuadrature) {
  // Twice 0.015 and 0.04 make 0.05; twice 0.0375 and 0.04 make 0.085.
  const Interval wide = widen({7 * std::exp(-0.015), 7 * std::exp(0.0375)}, 7, 2, 0.04);
  EXPECT_DOUBLE_EQ(wide.low, 7 * std::exp(-0.05));
  EXPECT_DOUBLE_EQ(wide.high, 7 * std::exp(0.085));
}

TEST(MedianError, IsThatOfANormalSampleAndIgnoresOneWildValue) {
  // The logarithms -0.1, 0 and 0.1 have a deviation of 0.1, and the root of pi / 6 is 0.7236.
  EXPECT_NEAR(median_error({std::exp(-0.1), 1, std::exp(0.1)}), 0.07236, 1e-5);
  std::vector<double> values(20, 7);
  values.back() = 7000;
  EXPECT_NEAR(median_error(values), 0, 1e-12);
}

// Times are log-normal about 100 and 150, so the true median and ratio are known. Each of the 24
// machine states moves both series by 5 %, and each series by a further 1 % of its own.
TEST(Bootstrap, IntervalsCoverAKnownMedianAndRatio) {
  constexpr int kTrials = 200;
  Rng rng(20260905);
  int median_covered = 0;
  int ratio_covered = 0;
  double median_width = 0;
  double ratio_width = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    Clusters baseline(24, std::vector<double>(25));
    Clusters scheme = baseline;
    for (std::size_t i = 0; i < baseline.size(); ++i) {
      const double drift = 0.05 * rng.normal();
      for (const auto& [values, centre] : {std::pair{&baseline[i], 100}, {&scheme[i], 150}}) {
        const double level = centre * std::exp(drift + 0.01 * rng.normal());
        std::ranges::generate(*values, [&] { return level * std::exp(0.03 * rng.normal()); });
      }
    }
    const Selection selection = select_clusters(24, 300, Rng(rng.next()));
    const auto below = medians_of(baseline, selection, Rng(rng.next()));
    auto ratios = medians_of(scheme, selection, Rng(rng.next()));
    std::ranges::transform(ratios, below, ratios.begin(), std::divides{});
    const Interval of_median = *percentile_interval(below);
    const Interval of_ratio = *percentile_interval(ratios);
    median_covered += of_median.contains(100) ? 1 : 0;
    ratio_covered += of_ratio.contains(1.5) ? 1 : 0;
    median_width += (of_median.high - of_median.low) / 100;
    ratio_width += (of_ratio.high - of_ratio.low) / 1.5;
  }
  // 190 is expected, give or take 3. Ignoring the clusters would cover the median about 80 times.
  EXPECT_GE(median_covered, 180);
  EXPECT_LE(median_covered, 197);
  EXPECT_GE(ratio_covered, 180);
  // Drift cancels only if both series see the same clusters; apart, the ratio's would be the wider.
  EXPECT_LT(ratio_width, 0.6 * median_width);
}

}  // namespace
}  // namespace pqledger::stats
