#include "stats/summary.hpp"

#include <cmath>
#include <stdexcept>

#include <gtest/gtest.h>

namespace pqledger::stats {
namespace {

TEST(Summarize, MatchesAHandCalculation) {
  const Summary summary = summarize({13, 10, 900, 12, 11, 14});
  EXPECT_EQ(summary.count, 6U);
  EXPECT_DOUBLE_EQ(summary.median, 12.5);
  EXPECT_DOUBLE_EQ(summary.p5, 10.25);   // A quarter of the way from 10 to 11.
  EXPECT_DOUBLE_EQ(summary.p95, 678.5);  // Three quarters of the way from 14 to 900.
  EXPECT_NEAR(summary.p99, 855.7, 1e-9);
  EXPECT_DOUBLE_EQ(summary.mean, 160);
  EXPECT_NEAR(*summary.deviation, 362.5272, 1e-4);  // The root of 657,130 / 5.
}

TEST(Summarize, OneValueHasNoDeviationAndNoneHasNoSummary) {
  EXPECT_EQ(summarize({4}).p95, 4);
  EXPECT_FALSE(summarize({4}).deviation);
  EXPECT_THROW((void)summarize({}), std::invalid_argument);
}

TEST(Variation, UsesTheSampleDeviation) {
  EXPECT_DOUBLE_EQ(*variation_percent({99, 100, 101}), 1);  // The population's would be 0.82.
  EXPECT_FALSE(variation_percent({100}));
}

TEST(Summary, IntervalsMatchTheTables) {
  for (const auto& [count, t] :
       {std::pair{2U, 12.706}, std::pair{7U, 2.447}, std::pair{31U, 2.042}}) {
    const Summary summary{.count = count, .mean = 10, .deviation = std::sqrt(count)};
    EXPECT_NEAR(mean_interval(summary)->high, 10 + t, 1e-3);
  }
  // Newcombe (1998), table II: 81 of 263, and 0 of 20.
  EXPECT_NEAR(share_interval(81.0 / 263, 263).low, 0.2553, 1e-4);
  EXPECT_NEAR(share_interval(81.0 / 263, 263).high, 0.3662, 1e-4);
  EXPECT_NEAR(share_interval(0, 20).high, 0.1611, 1e-4);
}

}  // namespace
}  // namespace pqledger::stats
