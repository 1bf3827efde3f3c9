#include "trial.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>
#include <utility>

#include <fmt/core.h>

#include "base/parallel.hpp"
#include "catalogue/hybrid.hpp"
#include "pqledger/plan.hpp"
#include "providers/provider.hpp"
#include "scaling.hpp"
#include "stats/summary.hpp"

namespace pqledger::certs {
namespace {

/// The same for every design, in rising order.
std::vector<std::size_t> draw_signers(const Plan& plan, std::int64_t validators) {
  std::vector<std::size_t> signers(static_cast<std::size_t>(validators));
  std::iota(signers.begin(), signers.end(), std::size_t{0});
  Rng(plan.seed, "signers").shuffle(std::span(signers));
  signers.resize(static_cast<std::size_t>(signers_of(plan.quorum, validators)));
  std::ranges::sort(signers);
  return signers;
}

Design design_of(const Signer& signer) {
  const Signer::Info& info = signer.info();
  const bool aggregates = providers::aggregator_of(signer) != nullptr;
  return {.kind = aggregates ? Kind::aggregate : Kind::multisig,
          .scheme = info.scheme,
          .provider = info.provider,
          .provider_version = info.provider_version,
          .keys_prepared = aggregates || info.can_prepare};
}

Design threshold_design() {
  return {.kind = Kind::threshold,
          .scheme = {.name = "Threshold-Raccoon",
                     .family = "Raccoon",
                     .level = 1,
                     .status = "research",
                     .public_key_bytes = crypto::raccoon::kPublicKeyBytes},
          .provider = "builtin",
          .provider_version = providers::provider("builtin").version(),
          .keys_prepared = true,
          .has_bitmap = false,
          .most_validators = crypto::raccoon::kMaxParties};
}

Design dual_design(const Design& aggregate, const Design& threshold) {
  return {.kind = Kind::dual,
          .scheme = catalogue::combine(aggregate.scheme, threshold.scheme),
          .provider = aggregate.provider + "+" + threshold.provider,
          .provider_version = aggregate.provider_version + "+" + threshold.provider_version,
          .keys_prepared = true,
          .most_validators = threshold.most_validators};
}

}  // namespace

Trial::Trial(const Setting& setting, const Signer& signer)
    : setting_(&setting),
      design_(design_of(signer)),
      electorate_(std::in_place, signer, setting.message) {}

Trial::Trial(const Setting& setting) : setting_(&setting), design_(threshold_design()) {}

Trial::Trial(const Trial& aggregate, const Trial& threshold)
    : setting_(aggregate.setting_),
      design_(dual_design(aggregate.design_, threshold.design_)),
      aggregate_half_(&aggregate) {
  for (const Specimen& second : threshold.specimens_) {
    const Specimen& first = aggregate.specimen(second.validators);
    specimens_.push_back({.validators = second.validators,
                          .certificate = encode_dual(first.certificate, second.certificate),
                          .signature_bytes = first.signature_bytes + second.signature_bytes,
                          .verifier = std::make_unique<DualVerifier>(
                              dynamic_cast<const AggregateVerifier&>(*first.verifier),
                              dynamic_cast<const ThresholdVerifier&>(*second.verifier)),
                          .ceremony = second.ceremony});
  }
}

Trial::Pace Trial::probe() {
  constexpr std::size_t kTries = 7;
  constexpr double kEnoughSeconds = 0.1;
  std::vector<double> joining_s;
  std::vector<double> checking_s;
  for (double spent_s = 0; joining_s.size() < kTries && spent_s < kEnoughSeconds;) {
    measure::Stopwatch watch(*setting_->clock);
    electorate_->add(1, 1);
    joining_s.push_back(watch.lap_s());
    require(electorate_->signer().verify(electorate_->public_keys(1).front(), setting_->message, {},
                                         electorate_->vote(0).signature));
    checking_s.push_back(watch.lap_s());
    spent_s += joining_s.back() + checking_s.back();
  }
  return {stats::median(std::move(joining_s)), stats::median(std::move(checking_s))};
}

void Trial::choose_verification() {
  constexpr int kTries = 9;
  constexpr std::size_t kVotes = measure::kBatchSize;
  if (!electorate_->signer().info().can_batch) {
    return;
  }
  electorate_->add(kVotes - std::min(kVotes, electorate_->size()), usable_cores());
  std::array<std::size_t, kVotes> signers{};
  std::iota(signers.begin(), signers.end(), std::size_t{0});
  const Bytes certificate = encode_multisig(design_.scheme, kVotes, electorate_->votes(signers));
  const auto least_s = [&](bool batched) {
    const MultisigVerifier verifier(electorate_->signer(), electorate_->public_keys(kVotes), kVotes,
                                    batched);
    double least = std::numeric_limits<double>::infinity();
    for (int i = 0; i < kTries; ++i) {
      measure::Stopwatch watch(*setting_->clock);
      require(verifier.verify(setting_->message, certificate) == Verdict::valid);
      least = std::min(least, watch.lap_s());
    }
    return least;
  };
  design_.batched = least_s(true) < least_s(false);
}

void Trial::build(std::int64_t validators, const std::function<void(double)>& progress) {
  const auto count = static_cast<std::size_t>(validators);
  const std::vector<std::size_t> signers = draw_signers(setting_->plan, validators);
  if (electorate_) {
    const auto part = 32 * static_cast<std::size_t>(usable_cores());
    while (electorate_->size() < count) {
      progress(static_cast<double>(electorate_->size()) / static_cast<double>(count));
      electorate_->add(std::min(part, count - electorate_->size()), usable_cores());
    }
    specimens_.push_back(collect_votes(count, signers));
    return;
  }
  const ThresholdSigning signing =
      sign_by_threshold(count, signers, setting_->message, *setting_->clock, progress);
  specimens_.push_back({.validators = validators,
                        .certificate = signing.signature,
                        .signature_bytes = signing.signature.size(),
                        .verifier = std::make_unique<ThresholdVerifier>(signing.public_key),
                        .ceremony = signing.ceremony});
  design_.scheme.signature_bytes =
      std::max<std::int64_t>(design_.scheme.signature_bytes, std::ssize(signing.signature));
}

Trial::Specimen Trial::collect_votes(std::size_t validators,
                                     std::span<const std::size_t> signers) const {
  const Signer& signer = electorate_->signer();
  const std::vector<Vote> votes = electorate_->votes(signers);
  const std::vector<ByteView> keys = electorate_->public_keys(validators);
  Specimen built{.validators = static_cast<std::int64_t>(validators)};
  auto framing = static_cast<std::size_t>(bitmap_bytes(built.validators));
  if (const providers::Aggregator* aggregator = providers::aggregator_of(signer)) {
    built.certificate = encode_aggregate(*aggregator, validators, votes);
    built.verifier = std::make_unique<AggregateVerifier>(
        *aggregator, keys, electorate_->proofs(validators), votes.size());
  } else {
    built.certificate = encode_multisig(design_.scheme, validators, votes);
    built.verifier =
        std::make_unique<MultisigVerifier>(signer, keys, votes.size(), design_.batched);
    framing += votes.size() * length_field_bytes(design_.scheme);
  }
  built.signature_bytes = built.certificate.size() - framing;
  return built;
}

std::vector<Lane> Trial::lanes() {
  std::vector<Lane> all;
  for (Specimen& built : specimens_) {
    all.emplace_back([this, &built](std::size_t round) { time_certificate(built, round); });
    if (design_.kind == Kind::multisig && setting_->plan.threads > 1) {
      all.emplace_back([this, &built](std::size_t round) { time_in_parallel(built, round); });
    }
  }
  if (electorate_) {
    all.emplace_back([this](std::size_t round) { time_votes(round); });
    all.emplace_back([this](std::size_t round) {
      sign_us_.add(round, electorate_->time_signing_us(sign_us_.size() % electorate_->size(),
                                                       *setting_->clock));
    });
  }
  return all;
}

void Trial::time_certificate(Specimen& built, std::size_t round) {
  measure::Clock& clock = *setting_->clock;
  const std::int64_t on_core_ns = clock.on_core_ns();
  measure::Stopwatch watch(clock);
  const Verdict verdict = built.verifier->verify(setting_->message, built.certificate);
  const double seconds = watch.lap_s();
  const double on_core_s = 1e-9 * static_cast<double>(clock.on_core_ns() - on_core_ns);
  require(verdict == Verdict::valid);
  built.one_core_us.add(round, 1e6 * seconds);
  verifying_s_ += seconds;
  interrupted_s_ += on_core_s < 0.9 * seconds ? seconds : 0;
}

void Trial::time_in_parallel(Specimen& built, std::size_t round) const {
  const auto& verifier = dynamic_cast<const MultisigVerifier&>(*built.verifier);
  measure::Stopwatch watch(*setting_->clock);
  const Verdict verdict =
      verifier.verify_on(setting_->plan.threads, setting_->message, built.certificate);
  built.parallel_us.add(round, 1e6 * watch.lap_s());
  require(verdict == Verdict::valid);
}

/// A few in a row, as the first meets caches that another lane has filled.
void Trial::time_votes(std::size_t round) {
  constexpr std::size_t kVotes = 5;
  const Specimen& largest = specimens_.back();
  const auto& verifier = dynamic_cast<const VoteVerifier&>(*largest.verifier);
  std::vector<double> times_us;
  for (std::size_t i = 0; i < kVotes; ++i) {
    const Vote vote = electorate_->vote((vote_us_.size() * kVotes + i) %
                                        static_cast<std::size_t>(largest.validators));
    measure::Stopwatch watch(*setting_->clock);
    const bool valid = verifier.verify_vote(setting_->message, vote);
    times_us.push_back(1e6 * watch.lap_s());
    require(valid);
  }
  vote_us_.add(round, stats::median(std::move(times_us)));
}

std::vector<Row> Trial::rows() const {
  std::vector<Row> all(specimens_.size());
  std::ranges::transform(specimens_, all.begin(),
                         [&](const Specimen& built) { return row_of(built); });
  return all;
}

Row Trial::row_of(const Specimen& built) const {
  Row row{.design = design_,
          .validators = built.validators,
          .signers = signers_of(setting_->plan.quorum, built.validators),
          .signature_bytes = static_cast<double>(built.signature_bytes),
          .certificate_bytes = static_cast<double>(built.certificate.size()),
          .verify_us = median(built.one_core_us),
          .ceremony = built.ceremony};
  if (built.parallel_us.size() > 0) {
    row.parallel_verify_us = median(built.parallel_us);
  }
  if (const Trial& voters = aggregate_half_ != nullptr ? *aggregate_half_ : *this;
      voters.electorate_) {
    row.sent_bytes = voters.electorate_->mean_vote_bytes();
    row.sign_us = median(voters.sign_us_).value;
  }
  if (built.ceremony) {
    for (const Ceremony::Round& round : built.ceremony->rounds) {
      row.sent_bytes += round.sent_bytes;
      row.sign_us += round.signer_us;
    }
  }
  return row;
}

Law Trial::law() const {
  const std::vector<Row> built = rows();
  Law law = fit_law(built);
  if (electorate_) {
    law.vote_verify_us = median(vote_us_).value;
  }
  if (design_.kind == Kind::multisig) {
    law.framing_bytes_per_signer = static_cast<double>(length_field_bytes(design_.scheme));
  }
  if (aggregate_half_ != nullptr) {
    // Only the aggregate half grows, and that was built far enough to show by how much.
    const Law half = aggregate_half_->law();
    const double growth = half.verify_us.per_signer * static_cast<double>(law.built_signers);
    law.verify_us = {std::max(0.0, built.back().verify_us.value - growth),
                     half.verify_us.per_signer};
    law.parallel_verify_us = law.verify_us;
    law.vote_verify_us = half.vote_verify_us;
  }
  return law;
}

const Trial::Specimen& Trial::specimen(std::int64_t validators) const {
  const auto found = std::ranges::find(specimens_, validators, &Specimen::validators);
  return specimens_.at(static_cast<std::size_t>(found - specimens_.begin()));
}

Estimate Trial::median(const measure::RoundSamples& samples) const {
  return samples.median(Rng(setting_->plan.seed, "bootstrap"));
}

void Trial::require(bool accepted) const {
  if (!accepted) {
    throw Error(fmt::format("{}@{}: its own signatures were rejected; try `pqledger check`",
                            design_.scheme.name, design_.provider));
  }
}

}  // namespace pqledger::certs
