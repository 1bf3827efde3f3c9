#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "base/random.hpp"
#include "measure/bench.hpp"

namespace pqledger::testing {

/// A clock that moves only when work is charged to it.
class SimulatedClock : public measure::Clock {
 public:
  [[nodiscard]] std::int64_t now_ns() override { return now_ns_; }
  [[nodiscard]] std::int64_t on_core_ns() override { return on_core_ns_; }
  void sleep(double seconds) override { now_ns_ += std::llround(seconds * 1e9); }

  /// Work of which the share `sensitivity` suffers from a neighbour on the core.
  void spend(double microseconds, double sensitivity = 0) {
    const bool is_long = microseconds > 1000;
    for (int step = 0; step * kStepUs < microseconds; ++step) {
      const double left = microseconds - step * kStepUs;
      const double seconds = std::min(left, kStepUs) * 1e-6 * slowdown(now_s()) *
                             (1 + sensitivity * contention(now_s()));
      on_core_ns_ += std::llround(seconds * 1e9);
      sleep(seconds + (is_long ? seconds * preemption(now_s()) : 0));
      if (is_long && handler_ != nullptr && now_s() >= due_s_) {
        due_s_ += period_s_;
        (*handler_)();
      }
    }
  }

  void interrupt(const std::function<void()>& call, double period_s,
                 const std::function<void()>& handler) {
    period_s_ = period_s;
    due_s_ = now_s() + period_s;
    handler_ = &handler;
    call();
    handler_ = nullptr;
  }

  int core = 0;  ///< Of two.

  // Each is a function of the time in seconds.
  std::function<double(double)> slowdown = [](double) { return 1; };    ///< A factor on all work.
  std::function<double(double)> contention = [](double) { return 0; };  ///< From 0 to 1.
  /// The time that work of over a millisecond waits for its core, as a share of its own.
  std::function<double(double)> preemption = [](double) { return 0; };

 private:
  static constexpr double kStepUs = 1000;

  const std::function<void()>* handler_ = nullptr;
  double period_s_ = 0;
  double due_s_ = 0;
  std::int64_t now_ns_ = 0;
  std::int64_t on_core_ns_ = 0;
};

/// A scheme whose operations only take time. It numbers its keys, to show which were used.
class SimulatedSigner : public Signer {
 public:
  struct Microseconds {
    double keygen = 100;
    double sign = 100;
    double verify = 100;
    double reject = 100;
    double sensitivity = 0;  ///< To contention.
    double spread = 0;       ///< The relative deviation of a verification's cost between keys.
  };

  SimulatedSigner(const std::string& name, SimulatedClock& clock, Microseconds costs)
      : Signer({.scheme = {.name = name,
                           .family = name,
                           .status = "test",
                           .public_key_bytes = 1,
                           .secret_key_bytes = 1,
                           .signature_bytes = 2},
                .provider = "simulated",
                .provider_version = "1"}),
        clock_(&clock),
        costs_(costs) {}

  void generate(ByteView /*seed*/, MutableBytes public_key,
                MutableBytes /*secret_key*/) const override {
    clock_->spend(costs_.keygen);
    public_key[0] = static_cast<std::uint8_t>(keys_made++);
    factors_[public_key[0]] = std::exp(costs_.spread * rng.normal());
  }

  [[nodiscard]] std::unique_ptr<SigningKey> load(ByteView /*secret_key*/) const override {
    return std::make_unique<Key>(*this);
  }

  [[nodiscard]] bool verify(ByteView public_key, ByteView message, ByteView /*context*/,
                            ByteView signature) const override {
    if (signature[0] != message[0] && !accepts_anything) {
      clock_->spend(costs_.reject);
      return false;
    }
    clock_->spend(costs_.verify * factors_[public_key[0]], costs_.sensitivity);
    ++verifications_by_key[public_key[0]];
    message_bytes = message.size();
    return ++verifications <= fails_after;
  }

  [[nodiscard]] std::unique_ptr<VerifyingKey> prepare(ByteView /*public_key*/) const override {
    return nullptr;
  }

  /// Half the price of one by one.
  [[nodiscard]] std::vector<bool> verify_batch(
      std::span<const SignedMessage> items) const override {
    std::set<int> keys;
    std::vector<bool> verdicts;
    for (const SignedMessage& item : items) {
      clock_->spend(costs_.verify / 2);
      keys.insert(item.public_key[0]);
      verdicts.push_back(item.signature[0] == item.message[0] && ++verifications <= fails_after);
    }
    fewest_keys_in_a_batch = std::min(fewest_keys_in_a_batch, keys.size());
    return verdicts;
  }

  mutable std::size_t fewest_keys_in_a_batch = SIZE_MAX;
  std::size_t fails_after = SIZE_MAX;
  bool accepts_anything = false;
  mutable Rng rng{0};
  mutable std::size_t keys_made = 0;
  mutable std::size_t verifications = 0;
  mutable std::size_t message_bytes = 0;
  mutable std::map<int, std::size_t> verifications_by_key;

 private:
  class Key : public SigningKey {
   public:
    explicit Key(const SimulatedSigner& signer) : signer_(&signer) {}
    /// Signatures have one and two bytes in turn.
    [[nodiscard]] std::size_t sign(ByteView message, ByteView /*context*/, ByteView /*randomness*/,
                                   MutableBytes signature) const override {
      signer_->clock_->spend(signer_->costs_.sign, signer_->costs_.sensitivity);
      signature[0] = message[0];
      return 1 + signer_->signatures_++ % 2;
    }

   private:
    const SimulatedSigner* signer_;
  };

  SimulatedClock* clock_;
  Microseconds costs_;
  mutable std::array<double, 256> factors_{};
  mutable std::size_t signatures_ = 0;
};

/// Runs the real harness on simulated schemes. The first that is added is the baseline.
class SimulatedMachine {
 public:
  SimulatedSigner& add(const std::string& name, SimulatedSigner::Microseconds costs,
                       std::vector<Operation> operations = {Operation::verify}) {
    auto signer = std::make_shared<SimulatedSigner>(name, clock, costs);
    tasks_.push_back({signer, std::move(operations)});
    return *signer;
  }

  measure::Recording measure(const measure::Plan& plan) {
    measure::Recording recording{.header = make_header(tasks_, plan, clock, 0)};
    recording.header.baseline = recording.header.subjects.front().full_name();
    recording.header.machine.flags = "-O3";
    recording.header.machine.virtualization = "none";
    recording.header.machine.governor = "performance";
    recording.header.machine.features = features;
    // A quiet core does 8 * 1.5 / 3 = 4 operations a cycle, and a fully contended one 2.
    const measure::Probes probes{.hash = [this] { clock.spend(40, 0.1); },
                                 .ecdsa = [this] { clock.spend(80, 0.5); },
                                 .integer = [this] { clock.spend(3, 1); },
                                 .chain = [this] { clock.spend(1.5); }};
    // Each thread beyond the first adds half of what the first does.
    const auto throughput = [this](int threads, double seconds,
                                   const std::function<void(std::size_t)>& call) {
      const double start_s = clock.now_s();
      call(0);
      const double rate = (1 + threads) / 2.0 / (clock.now_s() - start_s);
      clock.sleep(seconds);
      return rate;
    };
    run_plan(tasks_,
             {.clock = &clock,
              .probes = probes,
              .next_core = [this] { clock.core = 1 - clock.core; },
              .interrupter = std::bind_front(&SimulatedClock::interrupt, &clock),
              .throughput = throughput},
             recording);
    return recording;
  }

  SimulatedClock clock;
  std::vector<std::string> features{"avx2"};

 private:
  std::vector<measure::Task> tasks_;
};

}  // namespace pqledger::testing
