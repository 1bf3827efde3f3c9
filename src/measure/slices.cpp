#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "measure/sampling.hpp"
#include "run.hpp"
#include "slice_timer.hpp"
#include "stats/summary.hpp"

namespace pqledger::measure {
namespace {

constexpr double kSliceS = 2e-3;
constexpr double kShortestSliceS = 0.3e-3;
/// Above this, a slice would hold too few calls for their median to shrug off an interruption.
constexpr double kLongCallS = 1e-3;

double slice_length_s(const Run& run) {
  const auto turns = static_cast<double>(run.lanes().size()) * run.plan().rounds();
  return std::clamp(*run.plan().seconds / 2 / turns, kShortestSliceS, kSliceS);
}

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
  explicit SliceSchedule(Run& run)
      : run_(&run),
        clock_(&run.clock()),
        rng_(run.rng("slices")),
        timer_(run, slice_length_s(run)) {
    for (const Lane& lane : run.lanes()) {
      const double call_s = run.workload(lane).call_cost_s(lane.operation);
      const bool is_long = call_s > kLongCallS;
      tallies_.push_back({.is_long = is_long});
      accounts_.push_back({.cost_s = is_long ? SliceTimer::long_call_s(call_s)
                                             : std::max(6 * call_s, slice_length_s(run)),
                           .blocks_left = run.plan().rounds()});
    }
  }

  /// False if the run is to stop here.
  bool measure_round(int number) {
    const Plan& plan = run_->plan();
    Round round = run_->begin_round(number);
    run_->report(fmt::format("round {}", number));
    const std::vector<std::size_t> order = deal((plan.rounds() - number) * plan.idle_s);
    read_probes(round);
    for (const std::size_t index : order) {
      if (run_->is_overdue() && accounts_[index].calls >= kFewestCalls && number == plan.rounds()) {
        continue;
      }
      const Lane& lane = run_->lanes()[index];
      Tally& tally = tallies_[index];
      Stopwatch watch(*clock_);
      choose_core(lane);
      at_stack_offset(16 * rng_.below(256), [&] {
        round.blocks.push_back(tally.is_long ? timer_.long_call(lane) : timer_.windows(lane));
      });
      round.blocks.back().windows.visit = visit_;
      read_probes(round);
      // Here an account's unit is a slice with its probes.
      const double slice_s = watch.lap_s();
      Account& account = accounts_[index];
      account.spent_s += slice_s / tally.favour;
      tally.spent_s += slice_s;
      account.cost_s = tally.spent_s / static_cast<double>(++account.calls);
    }
    for (Account& account : accounts_) {
      --account.blocks_left;
    }
    return run_->end_round(std::move(round));
  }

 private:
  struct Tally {
    bool is_long = false;  ///< It is settled before any slice.
    double favour = 1;     ///< The time that it gets in this round, over an equal share.
    double spent_s = 0;
  };

  /// Each core has other neighbours. The turns are blind, so that what is observed is typical, but
  /// a lane that is short of quiet slices looks for a quiet core.
  void choose_core(const Lane& lane) {
    constexpr int kSlicesInAVisit = 8;
    constexpr int kMostTries = 8;
    // A hypervisor places a virtual core anew when it wakes, and prefers an idle physical one.
    constexpr double kNapS = 300e-6;
    const bool is_due = slices_in_visit_++ == kSlicesInAVisit;
    if (!run_->watch().is_starved(lane.task, lane.operation)) {
      if (is_due) {
        start_visit();
      }
      return;
    }
    if (is_due) {
      ++visit_;
      slices_in_visit_ = 1;
    }
    for (int tries = 0; tries < kMostTries && run_->watch().is_busy(timer_.glance()); ++tries) {
      clock_->sleep(kNapS);
      start_visit();
    }
  }

  void start_visit() {
    if (run_->bench().next_core) {
      run_->bench().next_core();
    }
    ++visit_;
    slices_in_visit_ = 1;
  }

  void set_favours() {
    double total = 0;
    for (std::size_t index = 0; index < tallies_.size(); ++index) {
      const Lane& lane = run_->lanes()[index];
      total += tallies_[index].favour = run_->watch().need(lane.task, lane.operation);
    }
    for (Tally& tally : tallies_) {
      tally.favour *= static_cast<double>(tallies_.size()) / total;
    }
  }

  /// The round's slices, by lane. Each lane's are spread evenly over the round, at random within
  /// their stretch of it, so that all lanes see the same states of the machine.
  std::vector<std::size_t> deal(double reserved_s) {
    set_favours();
    const double level_s = run_->level_s(accounts_, reserved_s);
    std::vector<std::pair<double, std::size_t>> places;
    for (std::size_t index = 0; index < accounts_.size(); ++index) {
      const Account& account = accounts_[index];
      const double due = tallies_[index].favour * time_owed(account, level_s) /
                         account.blocks_left / account.cost_s;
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
  SliceTimer timer_;
  std::size_t visit_ = 0;
  int slices_in_visit_ = 0;
  std::vector<Tally> tallies_;  ///< For each lane, like the next.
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
