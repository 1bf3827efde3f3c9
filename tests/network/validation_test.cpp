#include <cmath>

#include "network/simulating.hpp"

// Short forms of the validation table in docs/simulation.md, which names the sources.
namespace pqledger::network {
namespace {

void expect_within(double value, double published, double share) {
  EXPECT_NEAR(value, published, share * published);
}

TEST(Validation, NineMinersLoseWhatTheClosedFormSays) {
  const Outcome outcome =
      outcome_of(scenario_with("mesh", {{"hash_power", "30,29,12,11,8,5,3,1,1"}}));
  // 200,000 blocks have a standard error of 0.025 points.
  EXPECT_NEAR(mean(outcome, Metric::stale_percent), 1.31, 0.06);
  EXPECT_NEAR(mean(outcome, Metric::arrival_p50_s), 10, 1e-6);
}

TEST(Validation, ManySmallMinersLoseTheDelaysShare) {
  Scenario scenario = scenario_with(
      "mesh", {{"nodes", "200"}, {"delay", "12s"}, {"blocks", "4000"}, {"runs", "1"}});
  scenario.ledger.interval_s = 12;
  EXPECT_NEAR(mean(outcome_of(scenario), Metric::stale_percent), 50, 1.5);
}

TEST(Validation, PqcInBlocksBitcoin) {
  const Scenario scenario = scenario_with("pqcinblock-bitcoin", {{"runs", "200"}});
  const Outcome curve = outcome_of(scenario, "P-384", 397.704);
  expect_within(mean(curve, Metric::block_verify_ms), 687.60, 0.01);
  expect_within(mean(curve, Metric::tx_per_block), 1840.6, 0.002);
  expect_within(mean(outcome_of(scenario, "ML-DSA-65", 36.834), Metric::block_verify_ms), 63.63,
                0.01);
  const Scenario sized =
      scenario_with("pqcinblock-bitcoin", {{"runs", "20"}, {"real_sizes", "true"}});
  expect_within(mean(outcome_of(sized, "ML-DSA-65"), Metric::tx_per_block), 175, 0.002);
}

TEST(Validation, PqcInBlocksEthereum) {
  const Scenario scenario = scenario_with("pqcinblock-ethereum", {{"runs", "100"}});
  expect_within(mean(outcome_of(scenario, "P-521", 390.889), Metric::block_verify_ms), 51.80, 0.02);
  expect_within(mean(outcome_of(scenario, "ML-DSA-87", 57.835), Metric::block_verify_ms), 7.65,
                0.02);
}

TEST(Validation, SimBlocksArrivalTimes) {
  const std::vector<std::tuple<std::int64_t, double, const char*, double, double>> rows{
      {535'000, 600, "compact", 0.90, 2.15},   {535'000, 600, "full", 2.45, 4.55},
      {8'000'000, 600, "compact", 1.29, 5.39}, {8'000'000, 600, "full", 28.2, 51.3},
      {535'000, 12, "compact", 0.94, 2.23},    {8'000'000, 12, "compact", 1.33, 5.27}};
  for (const auto& [bytes, interval_s, relay, median_s, p90_s] : rows) {
    Scenario scenario = scenario_with("simblock", {{"relay", relay}, {"runs", "3"}});
    scenario.ledger.block_bytes = bytes;
    scenario.ledger.interval_s = interval_s;
    const Outcome outcome = outcome_of(scenario);
    expect_within(mean(outcome, Metric::arrival_p50_s), median_s, 0.25);
    expect_within(mean(outcome, Metric::arrival_p90_s), p90_s, 0.25);
  }
}

TEST(Validation, BitcoinIn2015) {
  Scenario scenario = scenario_with("bitcoin-2015", {{"runs", "1"}, {"blocks", "10"}});
  const double median_s = mean(outcome_of(scenario), Metric::arrival_p50_s);
  EXPECT_LT(std::abs(std::log2(median_s / 8.7)), 1);
  // The main paper's ledger on these links, which Gervais et al. found unable to keep up.
  scenario.nodes = 500;
  scenario.blocks = 100;
  scenario.ledger = load_ledger("reference");
  EXPECT_EQ(outcome_of(scenario).keeps_up, false);
}

}  // namespace
}  // namespace pqledger::network
