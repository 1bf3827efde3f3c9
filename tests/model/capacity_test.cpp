#include "pqledger/capacity.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "pqledger/catalogue.hpp"
#include "support/errors.hpp"

namespace pqledger {
namespace {

Costs timed(const char* name, double verify_us, std::optional<Interval> interval = {}) {
  return {.scheme = find_scheme(name), .timings = {{Operation::verify, {{verify_us, interval}}}}};
}

Ledger reference_with(const std::function<void(Ledger&)>& change) {
  Ledger ledger = load_ledger("reference");
  change(ledger);
  return ledger;
}

std::vector<Capacity> all_on(const std::vector<Costs>& costs,
                             const Ledger& ledger = load_ledger("reference")) {
  return capacity(costs, find_scheme("ECDSA-secp256k1"), ledger);
}

Capacity one_on(const Costs& costs, const Ledger& ledger = load_ledger("reference")) {
  return all_on({costs}, ledger).front();
}

Capacity as_in_paper(const char* name) {
  const std::vector<Costs> costs = paper_costs();
  return one_on(*std::ranges::find(costs, name, [](const Costs& one) { return one.scheme.name; }));
}

TEST(PaperFigures, TheRowOfMlDsa44InTable5) {
  const Capacity row = as_in_paper("ML-DSA-44");
  EXPECT_NEAR(row.signature_inflation, 33.6, 0.05);
  EXPECT_EQ(row.tx_bytes, 3850);
  EXPECT_EQ(row.tx_per_block, 259);
  EXPECT_NEAR(*row.retention_percent, 5.8, 0.05);
  EXPECT_NEAR(*row.verify_tps, 42017, 0.5);
  EXPECT_DOUBLE_EQ(row.capacity_tps, 25.9);
  EXPECT_DOUBLE_EQ(*row.effective_tps, 25.9);
  EXPECT_NEAR(row.headroom->value, 1622, 0.5);
  EXPECT_DOUBLE_EQ(row.propagation_tps, 162.3);
  EXPECT_EQ(row.binding, Constraint::payload);
}

TEST(PaperFigures, RestoringBlocksAndCrossoversOfSections33And35) {
  EXPECT_NEAR(*as_in_paper("FN-DSA-512").restore_block_bytes, 7.9e6, 5e4);
  EXPECT_NEAR(*as_in_paper("ML-DSA-44").restore_block_bytes, 17.3e6, 5e4);
  EXPECT_NEAR(*as_in_paper("ML-DSA-87").restore_block_bytes, 32.9e6, 5e4);
  EXPECT_NEAR(*as_in_paper("SLH-DSA-SHA2-256f").restore_block_bytes, 224.4e6, 5e4);
  EXPECT_NEAR(*as_in_paper("ML-DSA-44").crossover_bytes_per_s, 161.8e6, 5e4);
  EXPECT_NEAR(*as_in_paper("FN-DSA-512").crossover_bytes_per_s, 44.4e6, 5e4);
}

TEST(PaperFigures, TheCapAndShrinkFactorsOfSection4) {
  EXPECT_NEAR(*fixed_field_cap_tps(load_ledger("reference")), 847, 0.5);
  EXPECT_NEAR(*as_in_paper("SLH-DSA-SHA2-128f").shrink_factor, 811, 0.5);
  EXPECT_NEAR(*as_in_paper("SLH-DSA-SHA2-192f").shrink_factor, 425, 0.5);
  EXPECT_NEAR(*as_in_paper("SLH-DSA-SHA2-256f").shrink_factor, 596, 0.5);
  EXPECT_FALSE(as_in_paper("SLH-DSA-SHA2-128s").shrink_factor);
  EXPECT_FALSE(fixed_field_cap_tps(reference_with([](Ledger& ledger) { ledger.fixed_bytes = 0; })));
}

TEST(PaperFigures, TheParetoSetsOfSection34) {
  std::vector<std::optional<bool>> pareto;
  for (const Capacity& row : all_on(paper_costs())) {
    pareto.push_back(row.pareto);
  }
  constexpr std::optional<bool> kClassical;
  EXPECT_THAT(pareto, ::testing::ElementsAre(kClassical, kClassical, kClassical, true, true, true,
                                             true, true, false, false, false, false));
}

TEST(Capacity, VerificationBindsInLargeFastBlocks) {
  const Ledger ledger = reference_with([](Ledger& one) {
    one.block_bytes = 385'000'000;  // 100,000 transactions of 3,850 bytes.
    one.interval_s = 1;
    one.uplink_bits_per_s = 1e11;
  });
  const Capacity row = one_on(timed("ML-DSA-44", 25, Interval{20, 50}), ledger);
  EXPECT_EQ(row.binding, Constraint::verification);
  EXPECT_EQ(row.limit, Constraint::verification);
  EXPECT_EQ(row.effective_tps, 40'000);
  EXPECT_EQ(row.headroom->value, 0.4);
  EXPECT_EQ(row.headroom->interval->low, 0.2);
  EXPECT_EQ(row.headroom->interval->high, 0.5);
  EXPECT_EQ(row.shrink_factor, 1);
  EXPECT_EQ(one_on(timed("ML-DSA-44", 10), ledger).binding,
            Constraint::payload);  // They are equal.
}

TEST(Capacity, PropagationIsTheLimitButNotThePapersBinding) {
  const Capacity row = one_on(timed("ML-DSA-44", 25),
                              reference_with([](Ledger& one) { one.block_bytes = 10'000'000; }));
  EXPECT_EQ(row.binding, Constraint::payload);
  EXPECT_EQ(row.effective_tps, 259.7);
  EXPECT_EQ(row.limit, Constraint::propagation);
  EXPECT_EQ(row.limit_tps, 162.3);
}

TEST(Capacity, AnExactFitOnTheUplinkIsNotLostToRounding) {
  const Ledger ledger = reference_with([](Ledger& one) {
    one.uplink_bits_per_s = 8 * 385'000;
    one.propagation_share = 0.29;  // 385,000 * 0.29 is 111,649.99999999999 in doubles.
    one.interval_s = 1;
  });
  EXPECT_EQ(one_on(timed("ML-DSA-44", 25), ledger).propagation_tps, 29);
}

TEST(Capacity, ATransactionLargerThanABlockDoesNotFit) {
  const auto in_block = [](std::int64_t bytes) {
    return one_on(timed("ML-DSA-44", 25),
                  reference_with([&](Ledger& one) { one.block_bytes = bytes; }));
  };
  EXPECT_TRUE(in_block(3850).blockers.empty());
  const Capacity row = in_block(3849);
  EXPECT_THAT(row.blockers,
              ::testing::ElementsAre("the block limit (3,849 bytes) holds no transaction"));
  EXPECT_EQ(row.effective_tps, 0);
  EXPECT_EQ(row.retention_percent, 0);
  EXPECT_EQ(row.restore_block_bytes, 17 * 3850);
  EXPECT_EQ(row.limit, Constraint::payload);
  EXPECT_EQ(row.pareto, false);
  EXPECT_FALSE(row.headroom);
  EXPECT_FALSE(in_block(222).retention_percent);  // Nor does the baseline's fit.
}

TEST(Capacity, WithoutATimingOnlySizesSpeak) {
  const Capacity row = one_on({.scheme = find_scheme("MAYO-1")});
  EXPECT_EQ(row.tx_per_block, 502);  // 10^6 / (118 + 1420 + 454)
  EXPECT_FALSE(row.verify_tps || row.effective_tps || row.headroom || row.binding || row.limit ||
               row.pareto);
}

TEST(Capacity, SignaturesAndCoresScaleBothCeilings) {
  const Capacity row = one_on(timed("ML-DSA-44", 25), reference_with([](Ledger& one) {
                                one.signatures = 2;
                                one.cores = 6;
                              }));
  EXPECT_EQ(row.tx_bytes, 118 + 2 * (2420 + 1312));
  EXPECT_EQ(row.verify_tps, 120'000);
  EXPECT_NEAR(row.signature_inflation, 33.6, 0.05);
}

TEST(Capacity, OnlyASchemeThatCanRecoverItsKeyDropsIt) {
  const auto bytes = [](const char* name, KeyMode mode) {
    return one_on(timed(name, 25), reference_with([&](Ledger& one) { one.key = mode; })).tx_bytes -
           118;
  };
  EXPECT_EQ(bytes("ML-DSA-44", KeyMode::stored), 2420);
  EXPECT_EQ(bytes("ML-DSA-44", KeyMode::recovered), 2420 + 1312);
  EXPECT_EQ(bytes("ECDSA-secp256k1", KeyMode::recovered), 65);
  EXPECT_EQ(bytes("FN-DSA-keyrec-512", KeyMode::carried), 1291);
}

TEST(Capacity, AtEqualSizeOnlyAClearLeadInSpeedDominates) {
  const auto second_is_optimal = [](Interval interval) {
    return *all_on({timed("SLH-DSA-SHA2-128s", 100, Interval{98, 102}),
                    timed("SLH-DSA-SHAKE-128s", 104, interval)})[1]
                .pareto;
  };
  EXPECT_TRUE(second_is_optimal({101, 107}));
  EXPECT_FALSE(second_is_optimal({103, 105}));
}

TEST(Capacity, AnAttackedSchemeIsNoOptionAndDisplacesNone) {
  const auto rows = all_on({timed("Hawk-512", 10), timed("FN-DSA-512", 40)});
  ASSERT_GT(rows[0].tx_per_block, rows[1].tx_per_block);
  EXPECT_EQ(rows[0].pareto, false);
  EXPECT_EQ(rows[1].pareto, true);
}

TEST(Capacity, ZeroNegativeAndNonsenseInputsAreRefused) {
  const Costs costs = timed("ML-DSA-44", 25);
  for (const auto member : {&Ledger::block_bytes, &Ledger::signatures, &Ledger::cores}) {
    EXPECT_REFUSED(one_on(costs, reference_with([&](Ledger& one) { one.*member = 0; })), "must be");
  }
  for (const double bad : {0.0, -1.0, std::nan(""), HUGE_VAL}) {
    for (const auto member :
         {&Ledger::interval_s, &Ledger::uplink_bits_per_s, &Ledger::propagation_share}) {
      EXPECT_REFUSED(one_on(costs, reference_with([&](Ledger& one) { one.*member = bad; })),
                     "must be");
    }
    EXPECT_REFUSED(one_on(timed("ML-DSA-44", bad)), "more than zero");
  }
  EXPECT_REFUSED(one_on(costs, reference_with([](Ledger& one) { one.fixed_bytes = -1; })),
                 "must be");
  EXPECT_REFUSED(one_on(Costs{}), "sizes");
}

RC_GTEST_PROP(Capacity, TheRestoringBlockIsTheSmallestThatRestores, ()) {
  Ledger ledger = load_ledger("reference");
  ledger.fixed_bytes = *rc::gen::inRange(0, 1000);
  ledger.block_bytes = *rc::gen::inRange(2000, 100'000'000);
  const Costs costs = *rc::gen::elementOf(paper_costs());
  const std::int64_t today = one_on(timed("ECDSA-secp256k1", 35), ledger).tx_per_block;
  ledger.block_bytes = std::llround(*one_on(costs, ledger).restore_block_bytes);
  RC_ASSERT(one_on(costs, ledger).tx_per_block == today);
  --ledger.block_bytes;
  RC_ASSERT(one_on(costs, ledger).tx_per_block == today - 1);
}

RC_GTEST_PROP(Capacity, TheBindingChangesSidesAtTheCrossover, ()) {
  Ledger ledger = load_ledger("reference");
  ledger.interval_s = *rc::gen::inRange(1, 600);
  ledger.signatures = *rc::gen::inRange(1, 5);
  const Costs costs = *rc::gen::elementOf(paper_costs());
  const Capacity row = one_on(costs, ledger);
  ledger.block_bytes =
      static_cast<std::int64_t>(*row.crossover_bytes_per_s * ledger.interval_s) - 1;
  RC_ASSERT(one_on(costs, ledger).binding == Constraint::payload);
  ledger.block_bytes += std::llround(row.tx_bytes) + 2;
  RC_ASSERT(one_on(costs, ledger).binding == Constraint::verification);
}

TEST(Cores, UseMeasuredSpeedUpsAndSayWhatIsAssumed) {
  Costs costs = timed("ML-DSA-44", 100);  // 10,000 a second on one core.
  const auto on = [&](std::int64_t cores) {
    const Capacity result =
        all_on({costs}, reference_with([&](Ledger& ledger) { ledger.cores = cores; })).front();
    return std::pair(std::round(*result.verify_tps), result.scaling);
  };
  EXPECT_EQ(on(4), std::pair(40'000.0, Scaling::linear));
  costs.speedups = {{2, {1.9}}, {4, {2.5}}};
  EXPECT_EQ(on(1), std::pair(10'000.0, Scaling::linear));
  EXPECT_EQ(on(2), std::pair(19'000.0, Scaling::measured));
  EXPECT_EQ(on(3), std::pair(22'000.0, Scaling::interpolated));
  EXPECT_EQ(on(4), std::pair(25'000.0, Scaling::measured));
  EXPECT_EQ(on(16), std::pair(100'000.0, Scaling::extrapolated));
  costs.speedups[2] = {0};
  EXPECT_THROW((void)on(2), InputError);
}

}  // namespace
}  // namespace pqledger
