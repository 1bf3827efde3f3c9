#include <cmath>
#include <set>

#include <gmock/gmock.h>

#include "base/random.hpp"
#include "event_queue.hpp"
#include "network/simulating.hpp"

// Every expected value here is worked out by hand, beside its check.
namespace pqledger::network {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;

/// 1,000 transactions of 1,000 bytes that take 0.5 s to verify.
constexpr Workload kBlock{.tx_bytes = 1000,
                          .tx_per_block = 1000,
                          .baseline_tx_bytes = 1000,
                          .today_tps = 100,
                          .verify_tx_s = 0.5e-3};

/// Nodes 0.125 s apart that send 1 MB a second, of which the first makes every block, rarely.
Scenario pair_with(const Settings& settings) {
  Scenario scenario;
  scenario.ledger = load_ledger("reference");
  scenario.ledger.interval_s = 1e7;
  scenario.regions = {{"here"}, {1}, {8e6}, {1e9}, {{0.125}}};
  scenario.latency_spread = 0;
  scenario.nodes = 2;
  scenario.hash_power = {1};
  scenario.runs = 1;
  for (const auto& [key, value] : settings) {
    set_parameter(scenario, key, value);
  }
  return scenario;
}

double arrival(const Settings& settings, Metric metric = Metric::arrival_p50_s) {
  return std::round(1e6 * mean(outcome_of(pair_with(settings), kBlock), metric)) / 1e6;
}

TEST(EventQueue, GivesTheOrderOfASortedSet) {
  struct Event {
    double time_s = 0;
  };
  Rng rng(1);
  EventQueue<Event> queue;
  std::multiset<double> sorted;
  Event event;
  for (int round = 0; round < 200; ++round) {
    const double now_s = event.time_s;
    for (auto count = rng.below(1000); count > 0; --count) {
      const double time_s = now_s + std::round(100 * std::pow(rng.uniform(), 4));  // With ties.
      queue.push({time_s});
      sorted.insert(time_s);
    }
    for (auto count = rng.below(900); count > 0 && !sorted.empty(); --count) {
      ASSERT_FALSE(queue.pop_until(*sorted.begin() - 1, event));
      ASSERT_TRUE(queue.pop_until(*sorted.begin(), event));
      ASSERT_EQ(event.time_s, sorted.extract(sorted.begin()).value());
    }
    ASSERT_EQ(queue.size(), sorted.size());
  }
}

TEST(Workloads, CoresGainWhatWasMeasured) {
  Ledger ledger = load_ledger("reference");
  ledger.cores = 4;
  Costs costs{.scheme = find_scheme("ML-DSA-44")};
  costs.timings[Operation::verify] = {.microseconds = {60}};
  const auto each_s = [&] {
    const Capacity bounds = capacity({&costs, 1}, find_scheme(ledger.baseline), ledger).front();
    return workload_of(bounds, bounds, 1).verify_tx_s.value();
  };
  EXPECT_DOUBLE_EQ(each_s(), 15e-6);
  costs.speedups[2] = {1.5};  // So three on four cores.
  EXPECT_DOUBLE_EQ(each_s(), 20e-6);
}

TEST(Workloads, ABlockAtTheTargetCarriesOnlyItsOwnProofs) {
  Scenario scenario = load_scenario("ethereum");
  const Workload plain = workload_for(scenario, "ML-DSA-44", 20);
  // With its key, a transfer costs about 57,000 gas: some 525 at the target, and 1,050 at the
  // limit.
  scenario.ledger.levers.proof = Proof{.bytes = 1000, .signatures = 600};
  EXPECT_EQ(workload_for(scenario, "FN-DSA-512", 20).overhead_bytes, plain.overhead_bytes + 1000);
}

TEST(Relay, AHopTakesThreeMessagesTheBytesAndTheChecks) {
  EXPECT_DOUBLE_EQ(arrival({}), 0.375 + 1 + 0.5);
  EXPECT_DOUBLE_EQ(arrival({{"verified_share", "80%"}}), 0.375 + 1 + 0.1);
  EXPECT_DOUBLE_EQ(arrival({{"execution_rate", "4MB/s"}}), 0.375 + 1 + 0.5 + 0.25);
  EXPECT_DOUBLE_EQ(arrival({{"message_delay", "10ms"}, {"transfer_delay", "2ms"}}), 1.875 + 0.022);
}

TEST(Relay, ACompactBlockFollowsTheCountAndFetchesWhatItMisses) {
  Settings compact{{"relay", "compact"}, {"verified_share", "100%"}};
  EXPECT_DOUBLE_EQ(arrival(compact), 0.375 + 0.006088);  // 88 + 6,000 bytes.
  compact.insert(compact.end(), {{"miss_rate", "100%"}, {"miss_shares", "10%"}});
  EXPECT_DOUBLE_EQ(arrival(compact), 0.381088 + 0.25 + 0.1 + 0.05);
}

TEST(Relay, PeersShareAnUplink) {
  // All three peers ask the maker at once, and wait for one, two and three copies.
  const Settings four{{"nodes", "4"}, {"verification_delays", "false"}};
  EXPECT_DOUBLE_EQ(arrival(four, Metric::arrival_p10_s), 1.375);
  EXPECT_DOUBLE_EQ(arrival(four, Metric::arrival_p50_s), 2.375);
  EXPECT_DOUBLE_EQ(arrival(four, Metric::arrival_p90_s), 3.375);
}

TEST(Relay, GossipTakesItsShareOfTheUplink) {
  Scenario scenario = pair_with({{"consensus", "stake"}, {"gossip", "true"}});
  scenario.ledger.interval_s = 5;  // A fifth of the uplink passes on transactions.
  EXPECT_NEAR(mean(outcome_of(scenario, kBlock), Metric::arrival_p50_s), 0.875 + 1.25, 1e-9);
}

TEST(Slots, CountOnlyIfAQuorumHasTheBlockByTheDeadline) {
  Scenario scenario = pair_with({{"consensus", "stake"}, {"hash_power", "1,1"}});
  scenario.ledger.interval_s = 10;
  const auto with_deadline = [&](double seconds) {
    scenario.ledger.propagation_share = seconds / 10;
    return outcome_of(scenario, kBlock);
  };
  EXPECT_EQ(mean(with_deadline(1.88), Metric::missed_slot_percent), 0);
  EXPECT_DOUBLE_EQ(mean(with_deadline(1.88), Metric::tps), 100);
  const Outcome late = with_deadline(1.87);
  EXPECT_EQ(mean(late, Metric::missed_slot_percent), 100);
  EXPECT_EQ(late.keeps_up, false);
  EXPECT_EQ(late.runs_without_block, 1);
  EXPECT_FALSE(late.means[Metric::tx_per_block]);
}

Scenario queue_with(const Settings& settings) {
  Scenario scenario = pair_with({{"topology", "mesh"}, {"traffic", "mempool"}, {"blocks", "2000"}});
  scenario.ledger.interval_s = 10;
  for (const auto& [key, value] : settings) {
    set_parameter(scenario, key, value);
  }
  return scenario;
}

TEST(Mempool, WithRoomToSpareATransactionWaitsForTheNextBlock) {
  const Outcome slots = outcome_of(queue_with({{"consensus", "stake"}, {"demand", "50%"}}), kBlock);
  EXPECT_NEAR(mean(slots, Metric::confirmation_s), 5, 1e-6);
  EXPECT_NEAR(mean(slots, Metric::tps), 50, 1e-6);
  EXPECT_EQ(mean(slots, Metric::fee_level), 1);
  EXPECT_NEAR(mean(slots, Metric::backlog), 0, 1e-6);
  // Between Poisson blocks, the wait is a whole interval.
  const Outcome work = outcome_of(queue_with({{"demand", "5%"}, {"runs", "4"}}), kBlock);
  EXPECT_NEAR(mean(work, Metric::confirmation_s), 10, 0.5);
}

TEST(Mempool, UnderOverloadTheFeeRisesUntilDemandFits) {
  const Scenario scenario =
      queue_with({{"consensus", "stake"}, {"demand", "900%"}, {"patience", "60s"}});
  Workload dearer = kBlock;
  dearer.fee_multiple = 4;
  const Outcome outcome = outcome_of(scenario, dearer);
  // 900 × fee^-0.5 is 450 a second at the least fee of 4, and the 100 that fit at 81.
  EXPECT_NEAR(mean(outcome, Metric::demand_tps), 450, 1e-9);
  EXPECT_NEAR(mean(outcome, Metric::fee_level), 81, 2);
  EXPECT_NEAR(mean(outcome, Metric::tps), 100, 1e-6);
  EXPECT_NEAR(mean(outcome, Metric::backlog), 350 * 60, 100);
  EXPECT_NEAR(mean(outcome, Metric::expired_percent), 100 * 350.0 / 450, 0.5);
}

TEST(Mempool, AStaleBlocksTransactionsWaitOn) {
  const Outcome outcome =
      outcome_of(queue_with({{"hash_power", "1,1,1"}, {"delay", "5s"}, {"demand", "10%"}}), kBlock);
  EXPECT_GT(mean(outcome, Metric::stale_percent), 15);
  EXPECT_NEAR(mean(outcome, Metric::tps), 10, 0.05);
}

TEST(Outcomes, SayWhenANetworkCannotKeepUp) {
  Scenario scenario = pair_with({});
  scenario.ledger.interval_s = 0.4;
  const Outcome outcome = outcome_of(scenario, kBlock);
  EXPECT_EQ(outcome.keeps_up, false);
  EXPECT_THAT(outcome.problems, Contains(HasSubstr("take 500 ms to verify")));
  EXPECT_THAT(outcome.problems, Contains(HasSubstr("half the nodes wait")));
  EXPECT_EQ(outcome_of(pair_with({}), kBlock).keeps_up, true);
}

TEST(Outcomes, SayWhenThereIsNothingToReport) {
  const Outcome empty = outcome_of(pair_with({{"duration", "1ms"}, {"runs", "3"}}), kBlock);
  EXPECT_EQ(empty.runs_without_block, 3);
  EXPECT_FALSE(empty.keeps_up || empty.means[Metric::stale_percent]);
  Workload untimed = kBlock;
  untimed.verify_tx_s.reset();
  EXPECT_FALSE(outcome_of(pair_with({}), untimed).means[Metric::arrival_p50_s]);
}

TEST(Outcomes, NoStaleBlockIsNoProofOfARateOfZero) {
  const Outcome outcome = outcome_of(pair_with({{"blocks", "10"}, {"runs", "2"}}), kBlock);
  EXPECT_NEAR(outcome.means[Metric::stale_percent]->interval->high, 16.11, 0.01);
}

}  // namespace
}  // namespace pqledger::network
