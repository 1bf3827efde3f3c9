#include "run.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include <fmt/core.h>

#include "catalogue/baseline.hpp"

namespace pqledger::measure {
namespace {

struct PoolRule {
  std::size_t fewest;
  std::size_t most;
  std::size_t enough_keys;
  double share_of_run;
};

/// The quiet protocol's intervals include the error of the pool, which a larger one lowers and
/// which fewer than three triples cannot show. Sharing keys lets Falcon fill its pool, and a batch
/// still finds a key of its own in each of its triples.
PoolRule pool_rule(Protocol protocol) {
  return protocol == Protocol::quiet ? PoolRule{3, 128, kBatchSize, 0.25}
                                     : PoolRule{1, 32, 32, 0.2};
}

/// A branch predictor remembers so many branches, and thus so much time, whatever the scheme. A
/// pass through a full pool of the quiet protocol lasts this long, or has the most triples allowed.
constexpr double kPassS = 6e-3;

}  // namespace

Run::Run(std::span<const Task> tasks, const Plan& plan, const Bench& bench, int number,
         double origin_s, Sink sink, const Watch& watch)
    : tasks_(tasks),
      plan_(&plan),
      bench_(&bench),
      number_(number),
      origin_s_(origin_s),
      start_s_(clock().now_s()),
      sink_(std::move(sink)),
      watch_(&watch) {
  for (std::size_t task = 0; task < tasks.size(); ++task) {
    workloads_.emplace_back(*tasks[task].signer, clock(), plan.message_bytes, rng("messages"));
    for (const Operation operation : tasks[task].operations) {
      lanes_.push_back({task, operation});
    }
  }
  fill_pools();
  time_rejections();
}

Rng Run::rng(std::string_view purpose) const {
  return Rng(plan_->seed, fmt::format("{} {}", purpose, number_));
}

bool Run::verifies(std::size_t task) const {
  return std::ranges::any_of(tasks_[task].operations, catalogue::is_check);
}

bool Run::has(std::size_t task, Operation operation) const {
  return std::ranges::count(tasks_[task].operations, operation) > 0;
}

std::size_t Run::full_pool(std::size_t task) const {
  if (tasks_[task].operations == std::vector{Operation::keygen}) {
    return 2;
  }
  const std::size_t usual = pool_rule(plan_->protocol).most;
  if (plan_->protocol != Protocol::quiet || !verifies(task)) {
    return usual;
  }
  const double pass = kPassS / workloads_[task].fastest_call_s(Operation::verify);
  return std::max(usual, static_cast<std::size_t>(std::min(pass, double{kMostPoolTriples})));
}

bool Run::pool_is_done(std::size_t task) const {
  const PoolRule rule = pool_rule(plan_->protocol);
  const std::size_t size = workloads_[task].pool_size();
  // Two batches are the fewest that can show the pool's error.
  if (size < (verifies(task) ? rule.fewest : 1) ||
      (has(task, Operation::verify_batch) && size < 2 * kBatchSize)) {
    return false;
  }
  if (size >= full_pool(task)) {
    return true;
  }
  const double budget_s = rule.share_of_run * plan_->seconds.value_or(HUGE_VAL);
  // A pool that costs little more than its equal share is filled whatever slow signers have taken,
  // so that a scheme's figure does not depend on what is measured beside it.
  const double full_s = workloads_[task].pool_cost_s(full_pool(task), rule.enough_keys);
  const bool is_cheap = full_s * static_cast<double>(tasks_.size()) <= 2 * budget_s;
  return !is_cheap && clock().now_s() + next_triple_s(task) - start_s_ > budget_s;
}

double Run::next_triple_s(std::size_t task) const {
  const Workload& one = workloads_[task];
  const std::size_t keys = pool_rule(plan_->protocol).enough_keys;
  return one.pool_cost_s(one.pool_size() + 1, keys) - one.pool_cost_s(one.pool_size(), keys);
}

void Run::fill_pools() {
  std::vector<std::size_t> open(tasks_.size());
  std::iota(open.begin(), open.end(), 0);
  // A pool's variance falls by 1 / size^2 with its next triple, so that buys most where this is
  // least. Sizes count as shares of a full pool.
  const auto price = [&](std::size_t task) {
    const auto size = static_cast<double>(workloads_[task].pool_size());
    return size == 0
               ? 0
               : std::pow(size / static_cast<double>(full_pool(task)), 2) * next_triple_s(task);
  };
  while (!open.empty()) {
    const std::size_t task = *std::ranges::min_element(open, {}, price);
    if (pool_is_done(task)) {
      std::erase(open, task);
      continue;
    }
    report("making keys and signatures");
    grow_pool(task);
  }
}

void Run::grow_pool(std::size_t task) {
  // The first triples tell what each call costs. A step of the workers must repay starting them.
  constexpr std::size_t kTimedTriples = 3;
  constexpr double kStepS = 5e-3;
  Workload& workload = workloads_[task];
  const std::size_t size = workload.pool_size();
  // The second triple's footprints replace the first's, which include a library's start-up.
  const Workload::Growth growth{.prepare = has(task, Operation::verify_prepared),
                                .batch = has(task, Operation::verify_batch),
                                .recover = has(task, Operation::recover),
                                .enough_keys = pool_rule(plan_->protocol).enough_keys,
                                .meter = number_ == 1 && size < 2 ? bench_->meter : Meter{}};
  const Workers& workers = bench_->workers;
  if (plan_->protocol != Protocol::quiet || workers.count == 1 || size < kTimedTriples ||
      workload.fastest_call_s(Operation::sign) < kStepS / 50) {
    workload.grow(growth);
    return;
  }
  const auto each = static_cast<std::size_t>(std::ceil(kStepS / next_triple_s(task)));
  workload.grow_together(growth, std::min(each * workers.count, full_pool(task) - size), workers);
}

void Run::time_rejections() {
  constexpr std::size_t kMostPairs = 15;
  const double each_s = 0.01 * plan_->seconds.value_or(100) / static_cast<double>(tasks_.size());
  for (std::size_t task = 0; task < tasks_.size(); ++task) {
    const double end_s = clock().now_s() + each_s;
    for (std::size_t pair = 0;
         verifies(task) && pair < kMostPairs && (pair < 3 || clock().now_s() < end_s); ++pair) {
      workloads_[task].time_rejection(pair % workloads_[task].pool_size());
    }
  }
}

double Run::level_s(std::span<const Account> accounts, double reserved_s) const {
  // When slow operations take the whole budget, the others still get half a share: a few cold calls
  // would give them wrong figures.
  const double busy_s = *plan_->seconds - plan_->idle_s * (plan_->rounds() - 1);
  return std::max(fair_level(accounts, start_s_ + *plan_->seconds - reserved_s - clock().now_s()),
                  busy_s / 2 / static_cast<double>(accounts.size()));
}

double Run::time_probe_ns(const std::function<void()>& probe) const {
  const std::int64_t start = clock().now_ns();
  probe();
  return std::max(1.0, static_cast<double>(clock().now_ns() - start));
}

Round Run::begin_round(int number) {
  if (number > 1 && plan_->idle_s > 0) {
    clock().sleep(plan_->idle_s);
  }
  Round round{.run = number_, .round = number, .started_s = clock().now_s() - origin_s_};
  for (const Workload& one : workloads_) {
    round.pool_sizes.push_back(one.pool_size());
  }
  return round;
}

bool Run::end_round(Round round) {
  for (std::size_t task = 0; task < tasks_.size(); ++task) {
    if (Observation observation = workloads_[task].take_observation(); observation.signatures > 0) {
      observation.subject = task;
      round.observations.push_back(std::move(observation));
    }
  }
  return sink_(round);
}

std::string Run::describe(const Lane& lane) const {
  return fmt::format("{} {}", tasks_[lane.task].signer->info().scheme.name,
                     to_string(lane.operation));
}

void Run::report(const std::string& activity, double share_of_run) const {
  if (bench_->on_progress) {
    const double share = plan_->seconds
                             ? std::min(1.0, (clock().now_s() - start_s_) / *plan_->seconds)
                             : share_of_run;
    bench_->on_progress((number_ - 1 + share) / plan_->runs,
                        fmt::format("run {} of {}: {}", number_, plan_->runs, activity));
  }
}

}  // namespace pqledger::measure
