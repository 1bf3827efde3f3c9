#include "chain/experiment.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "chain/wallet.hpp"
#include "measure/plan.hpp"
#include "measure/sampling.hpp"
#include "pqledger/error.hpp"
#include "signatures.hpp"
#include "stats/summary.hpp"

namespace pqledger::chain {
namespace {

constexpr std::uint64_t kMostAmount = 1000;
constexpr double kMostBlockBytes = 4e9;

/// One scheme's way through the experiment, in steps that can alternate with other schemes'.
class Trial {
 public:
  Trial(const Signer& signer, const Plan& plan, measure::Clock& clock)
      : rules_(signer, plan.layout, plan.key,
               plan.verify.value_or(plan.layout == Layout::prototype ? VerifyMode::plain
                                                                     : VerifyMode::prepared)),
        plan_(&plan),
        clock_(&clock) {}

  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] const std::string& name() const { return rules_.signer().info().scheme.name; }

  void time_keygen(std::size_t round) {
    measure::Stopwatch watch(*clock_);
    KeyPair keys = generate_keys(rules_.signer());
    keygen_us_.add(round, 1e6 * watch.lap_s());
    wallets_.emplace_back(rules_, std::move(keys));
  }

  /// Senders take turns, and each pays any other wallet; in the prototype the first pays the next.
  void draw_payments() {
    const bool one_pair = plan_->layout == Layout::prototype;
    senders_ = one_pair ? 1 : std::min(wallets_.size(), plan_->transactions);
    Rng rng(plan_->seed, "payments");
    for (std::size_t i = 0; i < plan_->transactions; ++i) {
      const std::size_t sender = i % senders_;
      const std::size_t step = one_pair ? 1 : 1 + rng.below(wallets_.size() - 1);
      payments_.push_back({.sender = sender,
                           .recipient = (sender + step) % wallets_.size(),
                           .amount = 1 + rng.below(kMostAmount),
                           .nonce = i / senders_});
    }
  }

  void time_signing(std::size_t round) {
    const Payment& payment = payments_[signed_.size()];
    const Wallet& wallet = wallets_[payment.sender];
    const Bytes body =
        encode_body(rules_, {wallet.public_key(), wallets_[payment.recipient].public_key(),
                             payment.amount, payment.nonce});
    measure::Stopwatch watch(*clock_);
    const Bytes signature = wallet.sign(body);
    sign_us_.add(round, 1e6 * watch.lap_s());
    signed_.push_back(encode_transaction(rules_, body, wallet.public_key(), signature));
  }

  [[nodiscard]] std::size_t unsigned_count() const { return payments_.size() - signed_.size(); }

  /// Of one signature.
  [[nodiscard]] double signing_us() const { return sign_us_.median(Rng(plan_->seed)).value; }

  /// Signs `count` more transactions, untimed and on all cores.
  void sign_more(std::size_t count) {
    const std::size_t first = signed_.size();
    signed_.resize(first + count);
    parallel_for(count, usable_cores(), [&](std::size_t i) {
      const Payment& payment = payments_[first + i];
      // Threads may share a signer, but nothing promises that of a loaded key.
      const Wallet wallet(rules_, wallets_[payment.sender].keys());
      signed_[first + i] =
          wallet.pay(wallets_[payment.recipient].public_key(), payment.amount, payment.nonce);
    });
  }

  /// Makes the block, and validates it once to warm the caches and start the threads.
  void seal() {
    std::vector<Allocation> genesis;
    genesis.reserve(wallets_.size());
    for (const Wallet& wallet : wallets_) {
      genesis.push_back({wallet.public_key(), kMostAmount * plan_->transactions});
    }
    genesis_.emplace(rules_, genesis);
    block_ = encode_block(rules_, genesis_->next_header(0), std::exchange(signed_, {}));
    (void)validate(plan_->threads);
    const BlockView view = *decode_block(rules_, block_);
    for (std::size_t i = 0; i < payments_.size(); ++i) {
      const Bytes& key = wallets_[payments_[i].sender].public_key();
      jobs_.push_back({.message = view.transactions[i].body,
                       .signature = view.transactions[i].signature,
                       .key = key,
                       .sender = address_of(key),
                       .prepared = genesis_->prepared_key(address_of(key))});
    }
  }

  void time_validation(std::size_t round) {
    const bool paired = plan_->threads > 1;
    // Whichever goes second finds the block in the cache, so they swap places.
    const bool many_first = paired && one_thread_ms_.size() % 2 == 1;
    Timed many = many_first ? validate(plan_->threads) : Timed{};
    const Timed one = validate(1);
    if (!many_first) {
      many = paired ? validate(plan_->threads) : one;
    }
    one_thread_ms_.add(round, one.ms);
    validate_ms_.add(round, many.ms);
    speedup_.add(round, one.ms / many.ms);
    phases_.push_back(one.phases);
    interrupted_ += one.on_core_ms < 0.9 * one.ms ? 1 : 0;
    time_single_checks(round);
  }

  /// Whether enough one-thread validations waited for a core to move their median.
  [[nodiscard]] bool was_crowded() const { return 4 * interrupted_ > one_thread_ms_.size(); }

  [[nodiscard]] Result result() const {
    const Rng rng(plan_->seed, "bootstrap");
    const auto count = static_cast<double>(plan_->transactions);
    const Estimate verify_us = verify_us_.median(rng);
    return {.signer = rules_.signer().info(),
            .key = rules_.key(),
            .verify = rules_.verify(),
            .senders = senders_,
            .block_bytes = block_.size(),
            .transaction_bytes = static_cast<double>(block_.size() - kHeaderBytes) / count,
            .keys_timed = keygen_us_.size(),
            .signatures_timed = sign_us_.size(),
            .repeats = validate_ms_.size(),
            .keygen_us = keygen_us_.median(rng),
            .sign_us = sign_us_.median(rng),
            .verify_us = verify_us,
            .validate_ms = validate_ms_.median(rng),
            .one_thread_ms = one_thread_ms_.median(rng),
            .speedup = plan_->threads > 1 ? std::optional(speedup_.median(rng)) : std::nullopt,
            .predicted_ms = count * verify_us.value / 1000 / plan_->threads,
            .phases = {median_of(&Phases::decode_s), median_of(&Phases::hash_s),
                       median_of(&Phases::verify_s), median_of(&Phases::state_s)}};
  }

 private:
  struct Payment {
    std::size_t sender;
    std::size_t recipient;
    std::uint64_t amount;
    std::uint64_t nonce;
  };
  struct Timed {
    double ms = 0;
    double on_core_ms = 0;  ///< Of the calling thread.
    Phases phases;
  };

  [[nodiscard]] Timed validate(int threads) const {
    Node node = *genesis_;
    const std::int64_t on_core_ns = clock_->on_core_ns();
    measure::Stopwatch watch(*clock_);
    const Validation validation = node.append(block_, threads);
    const double ms = 1e3 * watch.lap_s();
    if (validation.rejection) {
      throw Error(fmt::format("{}@{}: its own block was rejected ({}); try `pqledger check`",
                              name(), rules_.signer().info().provider,
                              to_string(*validation.rejection)));
    }
    return {ms, 1e-6 * static_cast<double>(clock_->on_core_ns() - on_core_ns), validation.phases};
  }

  /// Equation 4's verify time, in the way that validation checks. The block's signatures take
  /// turns.
  void time_single_checks(std::size_t round) {
    const bool batched = rules_.verify() == VerifyMode::batch;
    const std::size_t size = batched ? std::min(measure::kBatchSize, jobs_.size()) : 1;
    const std::size_t checks = batched ? 3 : 16;
    std::vector<double> times_us;
    for (std::size_t i = 0; i < checks; ++i) {
      const std::size_t turn = (verify_us_.size() * checks + i) % (jobs_.size() / size);
      const auto jobs = std::span(jobs_).subspan(turn * size, size);
      measure::Stopwatch watch(*clock_);
      check_signatures(rules_, jobs);
      times_us.push_back(1e6 * watch.lap_s() / static_cast<double>(size));
      if (std::ranges::any_of(jobs,
                              [](const SignatureJob& job) { return job.fault.has_value(); })) {
        throw Error(name() + ": a signature that passed in the block failed by itself");
      }
    }
    verify_us_.add(round, stats::median(std::move(times_us)));
  }

  [[nodiscard]] double median_of(double Phases::* phase) const {
    std::vector<double> values(phases_.size());
    std::ranges::transform(phases_, values.begin(), phase);
    return stats::median(std::move(values));
  }

  Rules rules_;
  const Plan* plan_;
  measure::Clock* clock_;
  std::vector<Wallet> wallets_;
  std::size_t senders_ = 0;
  std::vector<Payment> payments_;
  std::vector<Bytes> signed_;
  std::optional<Node> genesis_;
  Bytes block_;
  std::vector<SignatureJob> jobs_;
  measure::RoundSamples keygen_us_;
  measure::RoundSamples sign_us_;
  measure::RoundSamples verify_us_;
  measure::RoundSamples one_thread_ms_;
  measure::RoundSamples validate_ms_;
  measure::RoundSamples speedup_;
  std::vector<Phases> phases_;
  std::size_t interrupted_ = 0;
};

void check_plan(const Plan& plan, std::span<const Trial> trials) {
  if (plan.keys < 2 || plan.transactions == 0 || plan.repeats == 0 || plan.threads < 1) {
    throw InputError("a chain needs two keys, a transaction, a repeat and a thread");
  }
  double bytes = 0;
  for (const Trial& trial : trials) {
    bytes +=
        static_cast<double>(trial.rules().unsigned_bytes() + trial.rules().most_signature_bytes()) *
        static_cast<double>(plan.transactions);
  }
  if (bytes > kMostBlockBytes) {
    throw InputError(
        fmt::format("the blocks would take {} of memory, and the limit is {}; ask for fewer "
                    "transactions or schemes",
                    format_bytes(bytes), format_bytes(kMostBlockBytes)));
  }
}

std::vector<std::string> key_warnings(const Plan& plan, std::span<const Trial> trials) {
  std::vector<std::string> carried;
  std::vector<std::string> recovered;
  std::vector<std::string> otherwise;
  for (const Trial& trial : trials) {
    const Signer::Info& info = trial.rules().signer().info();
    const bool should_recover = plan.key == KeyMode::recovered || info.scheme.always_recovers_key;
    if (plan.layout == Layout::compact && should_recover &&
        trial.rules().key() == KeyMode::carried) {
      carried.push_back(trial.name() + "@" + info.provider);
    } else if (plan.key == KeyMode::stored && trial.rules().key() == KeyMode::recovered) {
      recovered.push_back(trial.name());
    }
    if (plan.verify && *plan.verify != trial.rules().verify()) {
      otherwise.push_back(trial.name() + "@" + info.provider);
    }
  }
  std::vector<std::string> warnings;
  if (!carried.empty()) {
    warnings.push_back("keys are carried where the implementation cannot recover them: " +
                       in_few_words(carried));
  }
  if (!recovered.empty()) {
    warnings.push_back("keys are recovered where the scheme has no other form: " +
                       in_few_words(recovered));
  }
  if (!otherwise.empty()) {
    warnings.push_back(
        fmt::format("there is no {} verification of {} here; the table says what was used",
                    to_string(*plan.verify), in_few_words(otherwise)));
  }
  return warnings;
}

/// Signs what the timed sample left, in enough parts to show progress.
void complete_blocks(std::span<Trial> trials, const Progress& progress) {
  const auto part = 32 * static_cast<std::size_t>(usable_cores());
  double total_us = 0;
  for (const Trial& trial : trials) {
    total_us += trial.signing_us() * static_cast<double>(trial.unsigned_count());
  }
  double done_us = 0;
  for (Trial& trial : trials) {
    const double each_us = trial.signing_us();
    while (const std::size_t count = std::min(part, trial.unsigned_count())) {
      progress(total_us > 0 ? done_us / total_us : 0, "filling the block of " + trial.name());
      trial.sign_more(count);
      done_us += each_us * static_cast<double>(count);
    }
    trial.seal();
  }
}

}  // namespace

Experiment run_experiment(std::span<const std::shared_ptr<const Signer>> signers, Plan plan,
                          measure::Clock& clock, const Progress& progress) {
  std::vector<Trial> trials;
  trials.reserve(signers.size());
  for (const auto& signer : signers) {
    trials.emplace_back(*signer, plan, clock);
  }
  check_plan(plan, trials);
  std::vector<std::string> warnings = key_warnings(plan, trials);
  if (const int cores = usable_cores(); plan.threads > cores) {
    warnings.push_back(fmt::format("validating on {}, not {}, as no more cores are available",
                                   counted(static_cast<std::size_t>(cores), "thread"),
                                   plan.threads));
    plan.threads = cores;
  }

  // `part` is the stage's rough place in the whole, for the progress bar alone.
  const auto stage = [&](const std::string& activity, Interval part, const measure::Quota& quota,
                         void (Trial::*step)(std::size_t)) {
    measure::interleave(trials.size(), quota, clock, Rng(plan.seed, activity),
                        [&](std::size_t lane, std::size_t round) {
                          progress(part.low + (part.high - part.low) * static_cast<double>(round) /
                                                  measure::kRounds,
                                   activity);
                          (trials[lane].*step)(round);
                        });
  };
  stage("making keys", {0, 0.03}, {plan.keys, plan.seconds / 5}, &Trial::time_keygen);
  std::ranges::for_each(trials, &Trial::draw_payments);
  stage("signing", {0.03, 0.1}, {plan.transactions, plan.seconds / 5}, &Trial::time_signing);
  complete_blocks(trials, [&](double done, const std::string& activity) {
    progress(0.1 + 0.4 * done, activity);
  });
  stage("validating", {0.5, 1},
        {plan.repeats, plan.all_repeats ? std::nullopt : std::optional(plan.seconds)},
        &Trial::time_validation);

  if (std::ranges::any_of(trials, &Trial::was_crowded)) {
    warnings.emplace_back(
        "validations often waited for a core, so their times are too high and any speed-up is "
        "unreliable; run again on an idle machine");
  }
  Experiment experiment{.plan = plan, .warnings = std::move(warnings)};
  for (const Trial& trial : trials) {
    experiment.results.push_back(trial.result());
  }
  return experiment;
}

}  // namespace pqledger::chain
