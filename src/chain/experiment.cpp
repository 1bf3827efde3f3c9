#include "chain/experiment.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "base/limits.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "measure/sampling.hpp"
#include "pqledger/error.hpp"
#include "trial.hpp"

namespace pqledger::chain {
namespace {

constexpr double kMostBlockBytes = 4e9;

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
  if (const double most = usable_memory_bytes(kMostBlockBytes); bytes > most) {
    throw InputError(
        fmt::format("the blocks would take {} of memory, and the limit is {}; ask for fewer "
                    "transactions or schemes",
                    format_bytes(bytes), format_bytes(most)));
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
