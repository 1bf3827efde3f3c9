#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "run.hpp"
#include "stats/summary.hpp"

namespace pqledger::measure {
namespace {

constexpr double kSliceS = 3e-3;
constexpr double kShortestSliceS = 0.3e-3;
/// Above this, a slice would hold too few calls for their median to shrug off an interruption.
constexpr double kLongCallS = 1e-3;

/// Makes the call with the stack moved down. A frame's place within a page can change a function's
/// speed, and would otherwise be the same throughout a process and different in the next.
[[gnu::noinline]] void at_stack_offset(std::size_t bytes, const std::function<void()>& call) {
  void* gap = __builtin_alloca(bytes + 16);
  asm volatile("" : : "r"(gap) : "memory");
  call();
  asm volatile("" : : "r"(gap) : "memory");
}

class SliceSchedule {
 public:
  explicit SliceSchedule(Run& run) : run_(&run), clock_(&run.clock()), rng_(run.rng("slices")) {
    const Plan& plan = run.plan();
    const auto turns = static_cast<double>(run.lanes().size()) * plan.rounds();
    slice_s_ = std::clamp(*plan.seconds / 2 / turns, kShortestSliceS, kSliceS);
    for (const Lane& lane : run.lanes()) {
      const double call_s = run.workload(lane).call_cost_s(lane.operation);
      is_long_.push_back(call_s > kLongCallS);
      accounts_.push_back({.cost_s = is_long_.back() ? call_s : std::max(call_s, slice_s_),
                           .blocks_left = plan.rounds()});
    }
  }

  /// False if the measurement is to stop here.
  bool measure_round(int number) {
    const Plan& plan = run_->plan();
    Round round = run_->begin_round(number);
    run_->report(fmt::format("round {} of {}", number, plan.rounds()));
    const std::vector<std::size_t> order = deal((plan.rounds() - number) * plan.idle_s);
    read_probes(round);
    for (const std::size_t index : order) {
      const double begin_s = clock_->now_s();
      at_stack_offset(16 * rng_.below(256), [&] { round.blocks.push_back(slice(index)); });
      read_probes(round);
      // Here an account's unit is a slice with its probes.
      Account& account = accounts_[index];
      account.spent_s += clock_->now_s() - begin_s;
      account.cost_s = account.spent_s / static_cast<double>(++account.calls);
    }
    for (Account& account : accounts_) {
      --account.blocks_left;
    }
    return run_->end_round(std::move(round));
  }

 private:
  /// The round's slices, by lane. Each lane's are spread evenly over the round, at random within
  /// their stretch of it, so that all lanes see the same states of the machine.
  std::vector<std::size_t> deal(double reserved_s) {
    const double level_s = run_->level_s(accounts_, reserved_s);
    std::vector<std::pair<double, std::size_t>> places;
    for (std::size_t index = 0; index < accounts_.size(); ++index) {
      const Account& account = accounts_[index];
      const double due = time_owed(account, level_s) / account.blocks_left / account.cost_s;
      const auto count = static_cast<int>(due + (account.blocks_left == 1 ? 0.5 : rng_.uniform()));
      for (int turn = 0; turn < count; ++turn) {
        places.emplace_back((turn + rng_.uniform()) / count, index);
      }
    }
    std::ranges::sort(places);
    std::vector<std::size_t> order(places.size());
    std::ranges::transform(places, order.begin(), &std::pair<double, std::size_t>::second);
    return order;
  }

  Block slice(std::size_t index) {
    const Lane& lane = run_->lanes()[index];
    Workload& workload = run_->workload(lane);
    Block block{.subject = lane.task, .operation = lane.operation, .is_long = is_long_[index]};
    if (block.is_long) {
      block.first_triple = workload.next_triple(lane.operation);
      const std::int64_t on_core_before = clock_->on_core_ns();
      block.ns = {workload.time_ns(lane.operation)};
      const auto on_core_ns = static_cast<double>(clock_->on_core_ns() - on_core_before);
      const auto signatures = static_cast<double>(call_size(lane.operation));
      block.off_core_ns = std::max(0.0, block.ns.front() * signatures - on_core_ns);
      return block;
    }
    const double end_s = clock_->now_s() + slice_s_;
    workload.time_ns(lane.operation);  // The slices between have taken the caches.
    block.first_triple = workload.next_triple(lane.operation);
    do {
      block.ns.push_back(workload.time_ns(lane.operation));
    } while (clock_->now_s() < end_s && block.ns.size() < 50'000);
    return block;
  }

  void read_probes(Round& round) const {
    const Probes& probes = run_->probes();
    const auto time_ns = [&](const std::function<void()>& probe) {
      return run_->time_probe_ns(probe);
    };
    round.hash_probe_ns.push_back(time_ns(probes.hash));
    round.ecdsa_probe_ns.push_back(time_ns(probes.ecdsa));
    round.chain_probe_ns.push_back(time_ns(probes.chain));
    round.integer_probe_ns.push_back(
        stats::median({time_ns(probes.integer), time_ns(probes.integer), time_ns(probes.integer)}));
  }

  Run* run_;
  Clock* clock_;
  Rng rng_;
  double slice_s_;
  std::vector<bool> is_long_;  ///< For each lane, like the next. It is settled before any slice.
  std::vector<Account> accounts_;
};

}  // namespace

void measure_in_slices(Run& run) {
  SliceSchedule schedule(run);
  int number = 1;
  while (number <= run.plan().rounds() && schedule.measure_round(number)) {
    ++number;
  }
}

}  // namespace pqledger::measure
