#include "chain/experiment.hpp"

#include <atomic>
#include <cmath>

#include <gmock/gmock.h>

#include "measure/sampling.hpp"
#include "support/errors.hpp"

namespace pqledger::chain {
namespace {

class StillClock : public measure::Clock {
 public:
  std::int64_t now_ns() override { return ns_; }
  std::int64_t on_core_ns() override { return shares_its_core ? ns_ / 2 : ns_.load(); }
  void sleep(double seconds) override { ns_ += std::llround(seconds * 1e9); }

  bool shares_its_core = false;

 private:
  std::atomic<std::int64_t> ns_ = 0;
};

/// Real ECDSA under other details, on a clock that only it moves: 125 ms a key, 2 ms a check.
class PricedSigner : public Signer {
 public:
  PricedSigner(const Signer& real, Info details, measure::Clock& clock, bool accepts = true)
      : Signer(std::move(details)), real_(&real), clock_(&clock), accepts_(accepts) {}

  void generate(ByteView seed, MutableBytes public_key, MutableBytes secret_key) const override {
    clock_->sleep(0.125);
    real_->generate(seed, public_key, secret_key);
  }
  [[nodiscard]] std::unique_ptr<SigningKey> load(ByteView secret_key) const override {
    return real_->load(secret_key);
  }
  [[nodiscard]] bool verify(ByteView key, ByteView message, ByteView context,
                            ByteView signature) const override {
    clock_->sleep(0.002);
    return accepts_ && real_->verify(key, message, context, signature);
  }
  [[nodiscard]] bool recover(ByteView message, ByteView context, ByteView signature,
                             MutableBytes key) const override {
    clock_->sleep(0.002);
    return real_->recover(message, context, signature, key);
  }
  [[nodiscard]] std::unique_ptr<VerifyingKey> prepare(ByteView /*key*/) const override {
    return nullptr;
  }

 private:
  const Signer* real_;
  measure::Clock* clock_;
  bool accepts_;
};

class ChainExperiment : public ::testing::Test {
 protected:
  Experiment run(const Plan& plan, bool accepts = true) {
    const std::vector<std::shared_ptr<const Signer>> signers{
        std::make_shared<PricedSigner>(*real, details, clock, accepts)};
    return run_experiment(signers, plan, clock, [](double, const std::string&) {});
  }

  StillClock clock;
  std::unique_ptr<Signer> real = open_signer("ECDSA-secp256k1");
  Signer::Info details = real->info();
};

TEST_F(ChainExperiment, ReportsTheClocksTimesAndKeepsToItsBudget) {
  // A repeat is 34 checks in the block and 16 alone, so 100 ms.
  const Result result = run({.transactions = 34, .seconds = 4.95}).results.at(0);
  EXPECT_EQ(result.repeats, 50);
  EXPECT_EQ(result.keys_timed, 8);
  EXPECT_EQ(result.senders, 8);
  EXPECT_NEAR(result.keygen_us.value, 125'000, 1e-6);
  EXPECT_NEAR(result.verify_us.value, 2000, 1e-6);
  EXPECT_NEAR(result.validate_ms.value, 68, 1e-9);
  EXPECT_NEAR(result.validate_ms.interval.value().high, 68, 1e-9);
  EXPECT_NEAR(result.predicted_ms, 68, 1e-9);
  EXPECT_FALSE(result.speedup);
}

TEST_F(ChainExperiment, PairsOneThreadWithSeveral) {
  const Experiment experiment =
      run({.transactions = 10, .repeats = 8, .threads = 2, .seconds = 1e-3, .all_repeats = true});
  if (experiment.plan.threads == 1) {
    GTEST_SKIP() << "it needs two cores";
  }
  const Result& result = experiment.results.at(0);
  EXPECT_EQ(result.repeats, 8);
  EXPECT_NEAR(result.predicted_ms, 10, 1e-9);
  EXPECT_NEAR(result.speedup.value().value, 1, 1e-9);  // This clock adds up all threads' work.
}

TEST_F(ChainExperiment, ASchemeWithNoOtherFormRecoversItsKey) {
  details.scheme.always_recovers_key = true;
  const Plan plan{.transactions = 3, .repeats = 1};
  const Result result = run(plan).results.at(0);
  EXPECT_EQ(result.key, KeyMode::recovered);
  EXPECT_EQ(result.block_bytes, 84 + 3 * (84 + 65));
  EXPECT_FALSE(result.validate_ms.interval);

  details.can_recover = false;
  EXPECT_THAT(run(plan).warnings, ::testing::ElementsAre(::testing::HasSubstr("are carried")));
}

TEST_F(ChainExperiment, WarnsOfABusyMachine) {
  const Plan plan{.transactions = 3, .repeats = 2};
  EXPECT_THAT(run(plan).warnings, ::testing::IsEmpty());
  clock.shares_its_core = true;
  EXPECT_THAT(run(plan).warnings,
              ::testing::ElementsAre(::testing::HasSubstr("waited for a core")));
}

TEST_F(ChainExperiment, NeverTimesARejection) {
  EXPECT_THAT([&] { run({.transactions = 3}, false); },
              ::testing::ThrowsMessage<Error>(::testing::HasSubstr("its own block was rejected")));
  EXPECT_REFUSED(run({.transactions = 0}), "a chain needs");
}

TEST(Interleave, SpreadsASlowLaneOverTheWholeRun) {
  StillClock clock;
  std::array<std::vector<std::size_t>, 2> rounds;
  measure::interleave(2, {100, 1.0}, clock, Rng(1), [&](std::size_t lane, std::size_t round) {
    clock.sleep(lane == 0 ? 0.001 : 10);
    rounds.at(lane).push_back(round);
  });
  EXPECT_EQ(rounds[0].size(), 100);
  EXPECT_THAT(rounds[1], ::testing::ElementsAre(0, 16, 33, 50, 66, 83));
}

}  // namespace
}  // namespace pqledger::chain
