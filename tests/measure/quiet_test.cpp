#include <algorithm>
#include <cmath>

#include "measure/analysis.hpp"
#include "simulated_machine.hpp"
#include "support/errors.hpp"

namespace pqledger::measure {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using testing::SimulatedMachine;

/// A is the baseline and B costs twice as much, but a neighbour slows A by 20 % and B by 70 %.
class QuietProtocol : public ::testing::Test {
 protected:
  QuietProtocol() {
    machine.add("A", {.verify = 100, .sensitivity = 0.2});
    machine.add("B", {.verify = 200, .sensitivity = 0.7});
  }

  /// The neighbour is there for `share` of every `period` seconds.
  void two_states(double share, double period = 0.37) {
    machine.clock.contention = [=](double time) {
      return std::fmod(time, period) < share * period ? 1 : 0;
    };
  }

  Analysis measured(const Plan& plan = {.seconds = 4, .runs = 1}) {
    return analyze(machine.measure(plan), {.draws = 400});
  }

  SimulatedMachine machine;
};

TEST_F(QuietProtocol, FindsTheQuietRatioOnAMachineThatIsMostlyBusy) {
  two_states(0.7);
  const Analysis analysis = measured();
  EXPECT_EQ(analysis.series[1].median.value, 200);
  EXPECT_EQ(analysis.series[1].ratio->value, 2);
  EXPECT_DOUBLE_EQ(analysis.unfiltered[1].ratio->value, 340.0 / 120);
  EXPECT_NEAR(analysis.quietness->kept_percent, 30, 3);
  EXPECT_NEAR(analysis.series[1].kept_percent, 30, 4);
  EXPECT_DOUBLE_EQ(analysis.quietness->operations_per_cycle, 4);
  EXPECT_TRUE(analysis.warnings.empty());
}

TEST_F(QuietProtocol, ThePapersProtocolIsFooledByTheSameMachine) {
  two_states(0.7);
  EXPECT_GT(measured({.protocol = Protocol::paper, .seconds = 4, .runs = 1}).series[1].ratio->value,
            2.3);
}

TEST_F(QuietProtocol, KeepsOnlyTheSideOfAStepThatIsQuiet) {
  machine.clock.contention = [](double time) { return time < 3 ? 1 : 0; };
  const Analysis analysis = measured({.seconds = 4, .runs = 2});
  EXPECT_EQ(analysis.series[1].pooled.p99, 200);
  EXPECT_EQ(analysis.probes.front().kept_percent, 0);
  EXPECT_EQ(analysis.probes.back().kept_percent, 100);
}

TEST_F(QuietProtocol, CancelsARampInTheRatioAndWidensTheMedian) {
  machine.clock.slowdown = [](double time) { return 1 + time / 40; };
  const Analysis analysis = measured();
  EXPECT_NEAR(analysis.series[1].ratio->value, 2, 0.002);
  EXPECT_NEAR(analysis.unfiltered[1].ratio->value, 2, 0.002);
  // The next process might run at any speed of this ramp's 10 %, but would find the same ratio.
  EXPECT_GT(analysis.series[1].median.interval->high, 215);
  EXPECT_LT(analysis.series[1].ratio->interval->high, 2.02);
  EXPECT_NEAR(analysis.quietness->kept_percent, 55, 5);  // The probe is 5 % up after 2.1 s of 4.
}

TEST_F(QuietProtocol, TheRuleIsBlindToTheSchemesOwnTimings) {
  two_states(0.5);
  Recording recording = machine.measure({.seconds = 2, .runs = 1});
  const Analysis before = analyze(recording, {.draws = 10});
  Rng rng(1);
  for (Round& round : recording.rounds) {
    for (Block& block : round.blocks) {
      std::ranges::fill(block.ns, 1e9 * rng.uniform());
    }
  }
  const Analysis after = analyze(recording, {.draws = 10});
  EXPECT_EQ(after.series[0].pooled.count, before.series[0].pooled.count);
  EXPECT_EQ(after.series[1].pooled.count, before.series[1].pooled.count);
}

TEST_F(QuietProtocol, ARunThatIsContendedThroughoutHasNoQuietFigure) {
  two_states(1.1);
  const Analysis analysis = measured();
  EXPECT_TRUE(analysis.quietness->contended_throughout);
  EXPECT_TRUE(analysis.series[1].as_observed);
  EXPECT_EQ(analysis.series[1].median.value, 340);
  EXPECT_THAT(analysis.warnings, ::testing::ElementsAre(HasSubstr("shared throughout")));
}

TEST_F(QuietProtocol, AUniformlySlowMachineIsNotCalledContended) {
  machine.clock.slowdown = [](double) { return 3; };
  EXPECT_EQ(measured().quietness->kept_percent, 100);
}

TEST_F(QuietProtocol, TooFewQuietSlicesGiveTheObservedFigureAndSayWhatToDo) {
  machine.clock.contention = [](double time) { return time > 2 && time < 2.2 ? 0 : 1; };
  const Analysis analysis = measured();
  EXPECT_FALSE(analysis.quietness->contended_throughout);
  EXPECT_TRUE(analysis.series[1].as_observed);  // Its quiet slices are many, but of one moment.
  EXPECT_THAT(
      analysis.warnings,
      Contains(HasSubstr("too few quiet slices, so the figure is as observed; raise --seconds")));
}

TEST_F(QuietProtocol, AClassicalSchemeWithNoQuietSliceStillHasItsRatios) {
  machine.add("C", {.verify = 50});
  Recording recording = machine.measure({.seconds = 1, .runs = 1});
  recording.header.subjects[2].scheme.status = "classical";
  for (Round& round : recording.rounds) {
    for (Block& block : round.blocks) {
      block.is_long = block.subject == 2;
      block.off_core_ns = block.is_long ? 1e9 : 0;
    }
  }
  const Analysis analysis = analyze(recording, {.draws = 10});
  ASSERT_TRUE(analysis.series[2].as_observed);
  ASSERT_FALSE(analysis.series[1].as_observed);
  EXPECT_EQ(analysis.series[1].classical_ratios.at("C").value, 200 / 50);
}

TEST_F(QuietProtocol, ALongCallCountsOnlyIfItKeptItsCore) {
  machine.clock.preemption = [](double time) { return std::fmod(time, 0.37) < 0.25 ? 1 : 0; };
  machine.add("C", {.sign = 5000}, {Operation::sign});
  const Analysis analysis = measured();
  EXPECT_TRUE(analysis.series[2].is_long);
  EXPECT_EQ(analysis.series[2].pooled.p99, 5000);
  EXPECT_EQ(analysis.unfiltered[2].median.value, 10'000);
  EXPECT_EQ(analysis.series[0].kept_percent, 100);
}

TEST_F(QuietProtocol, ABatchIsJudgedByAllItsTimeOffTheCoreAndNotByASignaturesShare) {
  machine.clock.preemption = [](double) { return 0.02; };  // 40 µs a signature, 640 µs a batch.
  machine.add("C", {.verify = 4000}, {Operation::verify_batch});
  EXPECT_EQ(measured().series[2].kept_percent, 0);
}

TEST_F(QuietProtocol, ALongCallNeedsAWiderQuietThanASlice) {
  machine.add("C", {.sign = 3000}, {Operation::sign});
  two_states(0.5, 0.03);  // Quiet spells of 15 ms hold a slice, but never six readings.
  const Analysis analysis = measured();
  EXPECT_GT(analysis.series[0].kept_percent, 30);
  EXPECT_LT(analysis.series[2].kept_percent, 10);
}

TEST_F(QuietProtocol, SpendsItsBudgetInMillisecondSlicesOfEqualShares) {
  machine.add("C", {.sign = 55'000}, {Operation::sign, Operation::verify});
  const Recording recording = machine.measure({.seconds = 10, .runs = 1});
  EXPECT_NEAR(machine.clock.now_s(), 10, 0.08);
  std::vector<double> slices(3);
  for (const Round& round : recording.rounds) {
    for (const Block& block : round.blocks) {
      slices[block.subject] += block.operation == Operation::verify ? 1 : 0;
      EXPECT_LE(block.ns.front() * static_cast<double>(block.ns.size()),
                block.is_long ? 55e6 : 3e6);
    }
  }
  EXPECT_NEAR(slices[0], 7 / 4.0 / 3.2e-3, 25);  // Pools take 3 s, and four lanes share the rest.
  EXPECT_NEAR(slices[1], slices[0], 25);
}

TEST_F(QuietProtocol, DearKeysAreSharedSoThatThePoolStillFills) {
  const auto& signer = machine.add("C", {.keygen = 20'000});
  EXPECT_EQ(measured().series[2].smallest_pool, 128U);
  EXPECT_EQ(signer.keys_made, 16U);
}

TEST_F(QuietProtocol, ACheapPoolFillsEvenIfASlowSignerTakesThePoolsBudget) {
  machine.add("C", {.sign = 700'000});
  machine.add("D", {.keygen = 20'000});
  const Analysis analysis = measured();
  EXPECT_EQ(analysis.series[0].smallest_pool, 128U);
  EXPECT_EQ(analysis.series[2].smallest_pool, 3U);
  EXPECT_EQ(analysis.series[3].smallest_pool, 128U);
}

TEST_F(QuietProtocol, AnInterruptionDoesNotStarveAPool) {
  // A's first signature takes 1 s of the 1.2 s that pools get, and C would use the rest.
  machine.clock.slowdown = [](double time) { return time > 0 && time < 150e-6 ? 10'000 : 1; };
  machine.add("C", {.sign = 10'000});
  const Recording recording = machine.measure({.seconds = 4, .runs = 1});
  EXPECT_EQ(recording.rounds[0].pool_sizes[0], 128U);
  EXPECT_LT(recording.rounds[0].pool_sizes[2], 20U);
  EXPECT_NEAR(machine.clock.now_s(), 4, 0.05);
}

TEST_F(QuietProtocol, StopsAtTheAskedPrecisionOrSaysThatItDidNot) {
  EXPECT_TRUE(measured({.seconds = 4, .precision = 0.02}).warnings.empty());
  EXPECT_NEAR(machine.clock.now_s(), 1, 0.1);  // Eight rounds of the first run's 32.
  EXPECT_THAT(measured({.seconds = 1, .runs = 1, .precision = 0.0001}).warnings,
              Contains(HasSubstr("not within ±0.01%")));
  EXPECT_NEAR(machine.clock.now_s(), 2, 0.1);
}

// The clock is perfect here, so all the error is that of drawing about six signatures.
TEST(QuietIntervals, CoverTheErrorOfASmallPool) {
  constexpr int kTrials = 100;
  int covered = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    SimulatedMachine machine;
    machine.add("A", {.keygen = 1, .sign = 1, .verify = 500});
    machine.add("B", {.sign = 55'000, .verify = 500, .spread = 0.05}).rng = Rng(trial);
    const Series b =
        analyze(machine.measure({.seconds = 1.3, .runs = 1}), {.threads = 1, .draws = 300})
            .series[1];
    ASSERT_LE(b.smallest_pool, 7U);
    covered += b.ratio->interval->contains(1) ? 1 : 0;
  }
  EXPECT_GE(covered, 88);
}

}  // namespace
}  // namespace pqledger::measure
