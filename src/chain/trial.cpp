#include "trial.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "base/parallel.hpp"
#include "pqledger/error.hpp"
#include "pqledger/plan.hpp"
#include "stats/summary.hpp"

namespace pqledger::chain {
namespace {

constexpr std::uint64_t kMostAmount = 1000;

}  // namespace

Trial::Trial(const Signer& signer, const Plan& plan, measure::Clock& clock)
    : rules_(signer, plan.layout, plan.key,
             plan.verify.value_or(plan.layout == Layout::prototype ? VerifyMode::plain
                                                                   : VerifyMode::prepared)),
      plan_(&plan),
      clock_(&clock) {}

void Trial::time_keygen(std::size_t round) {
  measure::Stopwatch watch(*clock_);
  KeyPair keys = generate_keys(rules_.signer());
  keygen_us_.add(round, 1e6 * watch.lap_s());
  wallets_.emplace_back(rules_, std::move(keys));
}

void Trial::draw_payments() {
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

void Trial::time_signing(std::size_t round) {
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

void Trial::sign_more(std::size_t count) {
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

void Trial::seal() {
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

void Trial::time_validation(std::size_t round) {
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

Result Trial::result() const {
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

Trial::Timed Trial::validate(int threads) const {
  Node node = *genesis_;
  const std::int64_t on_core_ns = clock_->on_core_ns();
  measure::Stopwatch watch(*clock_);
  const Validation validation = node.append(block_, threads);
  const double ms = 1e3 * watch.lap_s();
  if (validation.rejection) {
    throw Error(fmt::format("{}@{}: its own block was rejected ({}); try `pqledger check`", name(),
                            rules_.signer().info().provider, to_string(*validation.rejection)));
  }
  return {ms, 1e-6 * static_cast<double>(clock_->on_core_ns() - on_core_ns), validation.phases};
}

void Trial::time_single_checks(std::size_t round) {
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
    if (std::ranges::any_of(jobs, [](const SignatureJob& job) { return job.fault.has_value(); })) {
      throw Error(name() + ": a signature that passed in the block failed by itself");
    }
  }
  verify_us_.add(round, stats::median(std::move(times_us)));
}

double Trial::median_of(double Phases::* phase) const {
  std::vector<double> values(phases_.size());
  std::ranges::transform(phases_, values.begin(), phase);
  return stats::median(std::move(values));
}

}  // namespace pqledger::chain
