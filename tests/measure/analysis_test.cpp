#include "measure/analysis.hpp"

#include "simulated_machine.hpp"
#include "support/errors.hpp"

namespace pqledger::measure {
namespace {

/// Subjects A, the baseline, and B, with no rounds yet.
Recording two_subjects() {
  testing::SimulatedMachine machine;
  machine.add("A", {});
  machine.add("B", {});
  Recording recording = machine.measure({.protocol = Protocol::paper, .seconds = 0.01, .runs = 1});
  recording.rounds.clear();
  return recording;
}

void add_round(Recording& recording, int run, double hash_us, const std::vector<double>& a_us,
               const std::vector<double>& b_us) {
  Round round{.run = run,
              .round = static_cast<int>(recording.rounds.size()) + 1,
              .hash_probe_ns = {1000 * hash_us},
              .ecdsa_probe_ns = {1},
              .pool_sizes = {32, 32},
              .blocks = {{0, Operation::verify, a_us}, {1, Operation::verify, b_us}}};
  for (Block& block : round.blocks) {
    std::ranges::for_each(block.ns, [](double& time) { time *= 1000; });
  }
  recording.rounds.push_back(round);
}

TEST(Analysis, TheEstimateIsTheMedianOfTheRunsMedians) {
  Recording recording = two_subjects();
  add_round(recording, 1, 40, {9, 9, 9, 9, 9, 9, 9}, {30});
  add_round(recording, 2, 40, {10}, {20, 25, 90});
  add_round(recording, 3, 40, {11}, {20});
  const Analysis analysis = analyze(recording, {});
  const Series& a = analysis.series.at(0);
  EXPECT_EQ(a.median.value, 10);
  EXPECT_EQ(a.pooled.median, 9);
  EXPECT_EQ(a.pooled.count, 9U);
  EXPECT_EQ(a.fewest_per_run, 1U);
  EXPECT_DOUBLE_EQ(*a.cv_percent, 10);
  EXPECT_EQ(analysis.series.at(1).ratio->value, 2.5);
  EXPECT_EQ(analyze(recording, {.baseline = "B"}).series.at(0).ratio->value, 0.4);
  EXPECT_FALSE(analyze(recording, {.baseline = "C"}).series.at(0).ratio);
  EXPECT_THAT(a.doubts, ::testing::ElementsAre(::testing::HasSubstr("fewer than 6 rounds")));
}

TEST(Analysis, TheFilterSetsAsideRoundsMoreThanAFifthOverTheMedianProbe) {
  Recording recording = two_subjects();
  for (const double hash_us : {50.0, 100.0, 100.0, 100.0, 120.0}) {
    add_round(recording, 1, hash_us, {10}, {20});
  }
  add_round(recording, 1, 120.1, {10}, std::vector<double>(9, 70));
  const Analysis analysis = analyze(recording, {});
  EXPECT_EQ(analysis.excluded_rounds(), 1U);
  EXPECT_TRUE(analysis.probes.back().excluded);
  EXPECT_EQ(analysis.series.at(1).ratio->value, 2);
  EXPECT_EQ(analysis.unfiltered.at(1).ratio->value, 7);
}

TEST(Analysis, ASeriesTimedOnlyInARoundThatIsSetAsideIsKeptWithAWarning) {
  Recording recording = two_subjects();
  add_round(recording, 1, 40, {10}, {});
  add_round(recording, 1, 40, {10}, {});
  add_round(recording, 1, 90, {10}, {55});
  const Analysis analysis = analyze(recording, {});
  EXPECT_EQ(analysis.series.at(1).median.value, 55);
  EXPECT_FALSE(analysis.series.at(1).median.interval);  // One cluster cannot show drift.
  EXPECT_THAT(analysis.series.at(1).doubts,
              ::testing::Contains(::testing::HasSubstr("timed only in rounds")));
}

TEST(Analysis, DriftThatBothSchemesShareCancelsInTheRatioAlone) {
  Recording recording = two_subjects();
  for (int i = 0; i < 24; ++i) {
    const double level = 100 + 7 * i % 24;
    add_round(recording, 1 + i / 8, 40, {level}, {2 * level});
  }
  const Series b = analyze(recording, {}).series.at(1);
  EXPECT_GT(b.median.interval->high - b.median.interval->low, 10);
  EXPECT_EQ(b.ratio->interval->low, 2);
  EXPECT_EQ(b.ratio->interval->high, 2);
}

TEST(Analysis, TheSeedFixesTheIntervalsWhateverTheThreads) {
  Recording recording = two_subjects();
  Rng rng(1);
  for (int i = 0; i < 8; ++i) {
    std::vector<double> times(30);
    std::ranges::generate(times, [&] { return 100 + rng.normal(); });
    add_round(recording, 1, 40, times, {times.begin(), times.begin() + 20});
  }
  const auto low = [&](const AnalysisOptions& options) {
    return analyze(recording, options).series.at(1).ratio->interval->low;
  };
  EXPECT_EQ(low({.threads = 1}), low({.seed = 20260905, .threads = 4}));
  EXPECT_NE(low({}), low({.seed = 1}));
}

TEST(Analysis, ASlowBuildOrADriftingGovernorIsFlaggedFromTheFile) {
  Recording recording = two_subjects();
  add_round(recording, 1, 40, {10}, {20});
  recording.header.machine.flags = "-O3 -fsanitize=address";
  recording.header.machine.governor = "powersave";
  EXPECT_THAT(analyze(recording, {}).warnings,
              ::testing::IsSupersetOf({::testing::HasSubstr("not an optimised build"),
                                       ::testing::HasSubstr("powersave")}));
}

}  // namespace
}  // namespace pqledger::measure
