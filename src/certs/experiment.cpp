#include "certs/experiment.hpp"

#include <algorithm>
#include <deque>
#include <iterator>
#include <numeric>
#include <utility>

#include <fmt/core.h>

#include "base/limits.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "scaling.hpp"
#include "trial.hpp"

namespace pqledger::certs {
namespace {

constexpr double kMostMemoryBytes = 4e9;

/// What building one design takes, roughly.
struct Job {
  Trial* trial = nullptr;
  std::int64_t least = 16;
  std::function<double(const Sizes&)> seconds;
  double bytes_per_validator = 0;
  Sizes sizes;

  [[nodiscard]] double bytes(const Sizes& all) const { return bytes_per_validator * total(all); }

  [[nodiscard]] static double total(const Sizes& all) {
    return std::accumulate(all.begin(), all.end(), 0.0,
                           [](double sum, std::int64_t n) { return sum + static_cast<double>(n); });
  }
};

Job voting_job(Trial& trial) {
  const Design& design = trial.design();
  const Trial::Pace pace = trial.probe();
  const bool aggregates = design.kind == Kind::aggregate;
  // An aggregate's keys are checked once. A multi-signature is timed on one core and on several.
  const double checks = aggregates ? 1 : 2 * measure::kFewestSamples;
  // A prepared ML-DSA key holds its whole matrix.
  const std::int64_t key_bytes = design.scheme.public_key_bytes * (design.keys_prepared ? 28 : 2);
  return {.trial = &trial,
          // A signer adds so little to an aggregate that only many of them rise above the noise.
          .least = aggregates ? 1024 : 16,
          .seconds =
              [=](const Sizes& sizes) {
                return pace.joining_s * static_cast<double>(sizes.back()) +
                       checks * pace.checking_s * Job::total(sizes);
              },
          .bytes_per_validator =
              static_cast<double>(key_bytes + design.scheme.secret_key_bytes.value_or(0) +
                                  3 * design.scheme.signature_bytes)};
}

/// Each of t signers handles what all t sent, at about 0.15 ms each with AVX2.
Job threshold_job(Trial& trial, Quorum quorum) {
  return {.trial = &trial, .seconds = [=](const Sizes& sizes) {
            double pairs = 0;
            for (const std::int64_t validators : sizes) {
              const auto signers = static_cast<double>(signers_of(quorum, validators));
              pairs += signers * signers;
            }
            return 0.15e-3 * pairs;
          }};
}

/// Shares `seconds` of one core among the jobs, unless the plan says how far to build. The quick go
/// first, and leave what they do not need to the slow.
void choose_sizes(std::span<Job> jobs, const Plan& plan, double seconds) {
  std::vector<Job*> order(jobs.size());
  std::ranges::transform(jobs, order.begin(), [](Job& job) { return &job; });
  std::ranges::sort(order, {}, [](const Job* job) { return job->seconds({job->least}); });
  const double most_bytes = kMostMemoryBytes / 4 / static_cast<double>(jobs.size());
  for (std::size_t i = 0; i < order.size(); ++i) {
    Job& job = *order[i];
    const double share_s = seconds / static_cast<double>(order.size() - i);
    const std::int64_t limit = job.trial->design().most_validators.value_or(kMostValidators);
    Sizes wanted = plan.validators;
    std::erase_if(wanted, [&](std::int64_t validators) { return validators > limit; });
    job.sizes = sizes_to_build(
        wanted, {.least = job.least,
                 .most = plan.build_up_to.value_or(kUsuallyBuilt),
                 .affordable = [&](const Sizes& sizes) {
                   return plan.build_up_to ||
                          (job.seconds(sizes) <= share_s && job.bytes(sizes) <= most_bytes);
                 }});
    seconds -= job.seconds(job.sizes);
  }
}

Sizes sorted_once(Sizes sizes) {
  std::ranges::sort(sizes);
  sizes.erase(std::ranges::unique(sizes).begin(), sizes.end());
  return sizes;
}

void check_memory(std::span<const Job> jobs) {
  double bytes = 0;
  for (const Job& job : jobs) {
    bytes += job.bytes(job.sizes);
  }
  if (const double most = usable_memory_bytes(kMostMemoryBytes); bytes > most) {
    throw InputError(
        fmt::format("the keys and certificates would take about {} of memory, and the limit is {}; "
                    "lower --build-up-to, or ask for fewer schemes",
                    format_bytes(bytes), format_bytes(most)));
  }
}

void build_all(std::span<const Job> jobs, const Progress& progress) {
  double total_s = 0;
  for (const Job& job : jobs) {
    total_s += job.seconds(job.sizes);
  }
  double earlier_s = 0;
  for (const Job& job : jobs) {
    Sizes done;
    double from_s = 0;
    for (const std::int64_t validators : job.sizes) {
      done.push_back(validators);
      const double to_s = job.seconds(done);
      job.trial->build(validators, [&](double share) {
        progress(total_s > 0 ? (earlier_s + from_s + share * (to_s - from_s)) / total_s : 0,
                 "signing with " + job.trial->design().scheme.name);
      });
      from_s = to_s;
    }
    earlier_s += from_s;
  }
}

void time_all(std::deque<Trial>& trials, const Setting& setting, const Progress& progress) {
  std::vector<Lane> lanes;
  for (Trial& trial : trials) {
    std::ranges::move(trial.lanes(), std::back_inserter(lanes));
  }
  const measure::Quota quota{measure::kRounds,
                             setting.plan.seconds / static_cast<double>(lanes.size())};
  measure::interleave(lanes.size(), quota, *setting.clock, Rng(setting.plan.seed, "order"),
                      [&](std::size_t lane, std::size_t round) {
                        progress(static_cast<double>(round) / measure::kRounds, "verifying");
                        lanes[lane](round);
                      });
}

/// Judged by the longest verification, on which waking the threads weighs least.
bool threads_did_not_help(std::span<const Row> rows) {
  constexpr double kLongEnoughUs = 2000;
  const Row& longest = *std::ranges::max_element(
      rows, {}, [](const Row& row) { return row.parallel_verify_us ? row.verify_us.value : 0; });
  return longest.parallel_verify_us && longest.verify_us.value > kLongEnoughUs &&
         longest.parallel_verify_us->value > 0.9 * longest.verify_us.value;
}

Results gather(const std::deque<Trial>& trials, const Plan& plan) {
  Results results{.plan = plan, .published = published_certificates()};
  std::vector<std::vector<Row>> built;
  for (const Trial& trial : trials) {
    results.laws.push_back(trial.law());
    built.push_back(trial.rows());
  }
  for (const std::int64_t validators : plan.validators) {
    for (std::size_t i = 0; i < built.size(); ++i) {
      if (validators <= results.laws[i].design.most_validators.value_or(validators)) {
        results.rows.push_back(row_at(results.laws[i], built[i], validators, plan.quorum));
      }
    }
  }
  if (std::ranges::any_of(trials, &Trial::was_crowded)) {
    results.warnings.emplace_back(
        "verifications often waited for a core, so their times are too high and any speed-up is "
        "unreliable; run again on an idle machine");
  } else if (plan.threads > 1 && threads_did_not_help(results.rows)) {
    results.warnings.push_back(
        fmt::format("{} threads verified no faster than one; the cores are busy or shared, or the "
                    "library is not thread-safe",
                    plan.threads));
  }
  return results;
}

Plan checked(Plan plan) {
  plan.validators = sorted_once(std::move(plan.validators));
  if (plan.validators.empty() || plan.validators.front() < 1 ||
      plan.validators.back() > kMostValidators || plan.build_up_to.value_or(2) < 2) {
    throw InputError(
        fmt::format("certificates need 1 to {} validators, and must be built for at least 2",
                    format_count(kMostValidators)));
  }
  plan.threads = plan.threads > 0 ? std::min(plan.threads, usable_cores()) : usable_cores();
  return plan;
}

}  // namespace

Results run_experiment(std::span<const std::shared_ptr<const Signer>> signers, Plan plan,
                       measure::Clock& clock, const Progress& progress) {
  const int asked_threads = plan.threads;
  plan = checked(std::move(plan));
  const Setting setting{plan, Rng(plan.seed, "message").bytes(32), &clock};
  const std::unique_ptr<Signer> bls = open_signer("BLS12-381");

  std::deque<Trial> trials;  // They refer to each other, so none may move.
  for (const auto& signer : signers) {
    if (providers::aggregator_of(*signer) == nullptr) {
      trials.emplace_back(setting, *signer);
    }
  }
  const std::size_t multisigs = trials.size();
  const Trial& aggregate = trials.emplace_back(setting, *bls);
  for (const auto& signer : signers) {
    if (providers::aggregator_of(*signer) != nullptr &&
        signer->info().provider != bls->info().provider) {
      trials.emplace_back(setting, *signer);
    }
  }
  std::vector<Job> jobs;
  std::ranges::transform(trials, std::back_inserter(jobs), voting_job);
  Trial& threshold = trials.emplace_back(setting);
  jobs.push_back(threshold_job(threshold, plan.quorum));

  // With the timing, these seconds keep a run within about a minute.
  const std::span all(jobs);
  choose_sizes(all.first(multisigs), plan, 25);
  choose_sizes(all.subspan(multisigs, all.size() - multisigs - 1), plan, 12);
  choose_sizes(all.last(1), plan, 8);
  Sizes& for_dual = jobs[multisigs].sizes;
  std::ranges::copy(jobs.back().sizes, std::back_inserter(for_dual));
  for_dual = sorted_once(for_dual);
  check_memory(jobs);

  for (const Job& job : all.first(multisigs)) {
    job.trial->choose_verification();
  }
  build_all(jobs, [&](double done, const std::string& what) { progress(0.6 * done, what); });
  trials.emplace_back(aggregate, threshold);
  time_all(trials, setting,
           [&](double done, const std::string& what) { progress(0.6 + 0.4 * done, what); });

  Results results = gather(trials, plan);
  if (asked_threads > plan.threads) {
    results.warnings.push_back(
        fmt::format("verifying on {}, not {}, as no more cores are available",
                    counted(static_cast<std::size_t>(plan.threads), "thread"), asked_threads));
  }
  return results;
}

}  // namespace pqledger::certs
