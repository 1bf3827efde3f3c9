#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "run.hpp"

namespace pqledger::measure {
namespace {

// The main paper, sections 2.4.1 and 2.4.4. The sequential protocol is that of its runs 1 and 2.
constexpr int kCalibrationCalls = 5;
constexpr double kBlockNs = 2e9;
constexpr double kFewestRepetitions = 5;
constexpr std::size_t kHashProbeCalls = 200;
constexpr std::size_t kEcdsaProbeCalls = 50;

int warm_up_calls(Protocol protocol) { return protocol == Protocol::paper ? 10 : 5; }
double most_repetitions(Protocol protocol) { return protocol == Protocol::paper ? 2000 : 1000; }

// Under a time budget, the most that may go to work that yields no timing of a scheme.
constexpr double kProbeShareOfRound = 0.05;
constexpr double kWarmUpShareOfBlock = 0.25;

std::vector<double> time_calls(Workload& workload, Operation operation, std::int64_t count) {
  std::vector<double> timings(static_cast<std::size_t>(count));
  std::ranges::generate(timings, [&] { return workload.time_ns(operation); });
  return timings;
}

class BlockSchedule {
 public:
  explicit BlockSchedule(Run& run)
      : run_(&run), plan_(&run.plan()), spread_rng_(run.rng("spread")) {
    for (const Lane& lane : run.lanes()) {
      accounts_.push_back({.cost_s = run.workload(lane).call_cost_s(lane.operation),
                           .blocks_left = blocks_a_lane()});
    }
  }

  void interleave() {
    std::vector<std::size_t> order(run_->tasks());
    std::iota(order.begin(), order.end(), 0);
    Rng order_rng = run_->rng("order");
    for (int number = 1; number <= plan_->rounds(); ++number) {
      Round round = run_->begin_round(number);
      const double probes_start_s = run_->clock().now_s();
      round.hash_probe_ns = probe(run_->probes().hash, kHashProbeCalls);
      round.ecdsa_probe_ns = probe(run_->probes().ecdsa, kEcdsaProbeCalls);
      reserved_s_ =
          (plan_->rounds() - number) * (plan_->idle_s + run_->clock().now_s() - probes_start_s);
      order_rng.shuffle(std::span(order));
      for (const std::size_t task : order) {
        measure_task(task, round);
      }
      if (!run_->end_round(std::move(round))) {
        return;
      }
    }
  }

  void take_in_turn() {
    for (std::size_t task = 0; task < run_->tasks(); ++task) {
      Round round = run_->begin_round(static_cast<int>(task) + 1);
      measure_task(task, round);
      if (!run_->end_round(std::move(round))) {
        return;
      }
    }
  }

 private:
  [[nodiscard]] int blocks_a_lane() const {
    return is_interleaved(plan_->protocol) ? plan_->rounds() : 1;
  }

  [[nodiscard]] std::vector<double> probe(const std::function<void()>& call,
                                          std::size_t calls) const {
    const double allowed_ns =
        plan_->seconds.value_or(HUGE_VAL) * 1e9 / plan_->rounds() * kProbeShareOfRound;
    std::vector<double> timings;
    double total_ns = 0;
    while (timings.size() < calls && (timings.size() < 5 || total_ns < allowed_ns)) {
      timings.push_back(run_->time_probe_ns(call));
      total_ns += timings.back();
    }
    return timings;
  }

  void measure_task(std::size_t task, Round& round) {
    for (std::size_t index = 0; index < accounts_.size(); ++index) {
      const Lane& lane = run_->lanes()[index];
      if (lane.task != task) {
        continue;
      }
      run_->report(run_->describe(lane),
                   blocks_done_++ / blocks_a_lane() / static_cast<double>(accounts_.size()));
      Block block{task, lane.operation,
                  plan_->seconds ? budgeted_block(lane, accounts_[index]) : counted_block(lane)};
      if (!block.ns.empty()) {
        round.blocks.push_back(std::move(block));
      }
    }
  }

  std::vector<double> counted_block(const Lane& lane) {
    Workload& workload = run_->workload(lane);
    if (plan_->protocol == Protocol::fixed) {
      time_calls(workload, lane.operation, plan_->warm_up_calls);
      return time_calls(workload, lane.operation, plan_->timed_calls);
    }
    const std::vector<double> calibration = time_calls(workload, lane.operation, kCalibrationCalls);
    const double cost_ns =
        std::accumulate(calibration.begin(), calibration.end(), 0.0) / kCalibrationCalls;
    time_calls(workload, lane.operation, warm_up_calls(plan_->protocol));
    const double count =
        std::clamp(kBlockNs / cost_ns, kFewestRepetitions, most_repetitions(plan_->protocol));
    return time_calls(workload, lane.operation, static_cast<std::int64_t>(count));
  }

  std::vector<double> budgeted_block(const Lane& lane, Account& account) {
    Workload& workload = run_->workload(lane);
    Clock& clock = run_->clock();
    const double begin_s = clock.now_s();
    const double block_s =
        time_owed(account, run_->level_s(accounts_, reserved_s_)) / account.blocks_left;
    const double calls = block_s / std::max(account.cost_s, 1e-9);

    std::vector<double> timings;
    // An operation that cannot have a call in every round gets them in rounds drawn at random.
    if (calls >= 1 - 1e-9 || spread_rng_.uniform() < calls) {
      const double untimed = kCalibrationCalls + warm_up_calls(plan_->protocol);
      time_calls(workload, lane.operation,
                 static_cast<std::int64_t>(std::min(untimed, kWarmUpShareOfBlock * calls)));
      const std::size_t fewest = account.blocks_left == 1 ? kFewestCalls : 0;
      do {
        timings.push_back(workload.time_ns(lane.operation));
      } while (account.calls + timings.size() < fewest ||
               clock.now_s() + account.cost_s / 2 < begin_s + block_s);
    }
    account = {.cost_s = workload.call_cost_s(lane.operation),
               .spent_s = account.spent_s + clock.now_s() - begin_s,
               .calls = account.calls + timings.size(),
               .blocks_left = account.blocks_left - 1};
    return timings;
  }

  Run* run_;
  const Plan* plan_;
  Rng spread_rng_;
  std::vector<Account> accounts_;  ///< One for each lane.
  double reserved_s_ = 0;          ///< For the idling and probes of later rounds.
  double blocks_done_ = 0;
};

}  // namespace

void measure_in_blocks(Run& run) {
  BlockSchedule schedule(run);
  if (is_interleaved(run.plan().protocol)) {
    schedule.interleave();
  } else {
    schedule.take_in_turn();
  }
}

}  // namespace pqledger::measure
