#include "slice_timer.hpp"

#include <algorithm>
#include <cmath>

#include "catalogue/baseline.hpp"
#include "stats/summary.hpp"

namespace pqledger::measure {
namespace {

constexpr std::size_t kFewestWindows = 5;
constexpr std::size_t kMostCallsInSlice = 50'000;

/// An interruption costs up to 25 µs on a virtual machine, which the call's time then includes.
constexpr double kInterruptionPeriodS = 4e-3;
constexpr std::size_t kMostInterruptions = 2000;

/// The odd interrupt is part of any time.
constexpr double kMostOffCoreNs = 100'000;
constexpr double kMostOffCoreShare = 0.005;

/// For which the probes run on either side of a long call.
double guard_s(double call_s) { return std::min(call_s / 2, 1e-3); }

/// A reading must be long against the clock's tick and cost, or they would blur the floor. Some
/// clocks tick only every 40 or 100 ns.
int repeats_for(const Run& run) {
  std::vector<double> times(200);
  std::ranges::generate(times, [&] { return run.time_probe_ns(run.probes().chain); });
  std::ranges::sort(times);
  const double median_ns = stats::quantile(times, 0.5);
  double tick_ns = HUGE_VAL;
  for (std::size_t i = 1; i < times.size(); ++i) {
    // A tick that is no whole number of nanoseconds makes steps of 1.
    if (const double step = times[i] - times[i - 1]; step > 1 && step < median_ns / 5) {
      tick_ns = std::min(tick_ns, step);
    }
  }
  const double wanted_ns =
      std::max(std::isinf(tick_ns) ? 0 : 100 * tick_ns, 20 * clock_overhead_ns(run.clock()));
  return static_cast<int>(std::clamp(std::ceil(wanted_ns / median_ns), 1.0, 16.0));
}

/// The time for which the thread waited for its core since this was made.
class OffCore {
 public:
  explicit OffCore(Clock& clock)
      : clock_(&clock), on_core_ns_(clock.on_core_ns()), start_ns_(clock.now_ns()) {}

  [[nodiscard]] double ns() const {
    const std::int64_t elapsed_ns = clock_->now_ns() - start_ns_;
    return std::max(0.0, static_cast<double>(elapsed_ns - (clock_->on_core_ns() - on_core_ns_)));
  }

 private:
  Clock* clock_;
  std::int64_t on_core_ns_;
  std::int64_t start_ns_;
};

}  // namespace

SliceTimer::SliceTimer(Run& run, double slice_s)
    : run_(&run), clock_(&run.clock()), slice_s_(slice_s), repeats_(repeats_for(run)) {}

void SliceTimer::read(Windows& windows) const {
  const auto time_ns = [&](const std::function<void()>& probe) {
    const std::int64_t start = clock_->now_ns();
    for (int repeat = 0; repeat < repeats_; ++repeat) {
      probe();
    }
    return std::max(1.0, static_cast<double>(clock_->now_ns() - start));
  };
  windows.integer_ns.push_back(time_ns(run_->probes().integer));
  windows.chain_ns.push_back(time_ns(run_->probes().chain));
}

/// Other work takes them out of the caches.
void SliceTimer::warm_probes() const {
  run_->probes().integer();
  run_->probes().chain();
}

Windows SliceTimer::glance() const {
  Windows windows;
  warm_probes();
  read(windows);
  read(windows);
  return windows;
}

/// Takes readings a window apart, and keeps the core busy between them.
void SliceTimer::watch(Windows& windows, double seconds) const {
  const double end_s = clock_->now_s() + seconds;
  do {
    read(windows);
    for (const double next_s = clock_->now_s() + kWindowNs * 1e-9; clock_->now_s() < next_s;) {
      run_->probes().chain();
    }
  } while (clock_->now_s() < end_s);
}

Block SliceTimer::windows(const Lane& lane) {
  Workload& workload = run_->workload(lane);
  Block block{.subject = lane.task, .operation = lane.operation};
  Windows& windows = block.windows;
  windows.repeats = repeats_;
  // A triple that came twice in one slice would find the branch predictor ready for it.
  const std::size_t most_calls = catalogue::is_check(lane.operation)
                                     ? workload.pool_size() / call_size(lane.operation)
                                     : kMostCallsInSlice;
  const double end_s = clock_->now_s() + slice_s_;
  workload.time_ns(lane.operation);  // The slices between have taken the caches.
  warm_probes();
  block.first_triple = workload.next_triple(lane.operation);
  const OffCore off_core(*clock_);
  read(windows);
  do {
    const double window_end_s = clock_->now_s() + kWindowNs * 1e-9;
    std::size_t calls = 0;
    do {
      block.ns.push_back(workload.time_ns(lane.operation));
      ++calls;
    } while (clock_->now_s() < window_end_s && block.ns.size() < most_calls);
    windows.calls.push_back(calls);
    read(windows);
  } while (windows.calls.size() < kFewestWindows ||
           (clock_->now_s() < end_s && block.ns.size() < most_calls));
  windows.lost_core = off_core.ns() > kMostOffCoreNs;
  return block;
}

double SliceTimer::long_call_s(double call_s) { return call_s + 2 * guard_s(call_s); }

Block SliceTimer::long_call(const Lane& lane) {
  Workload& workload = run_->workload(lane);
  Block block{.subject = lane.task,
              .operation = lane.operation,
              .first_triple = workload.next_triple(lane.operation),
              .is_long = true};
  Windows& windows = block.windows;
  windows.repeats = repeats_;
  const double call_s = workload.call_cost_s(lane.operation);
  warm_probes();
  watch(windows, guard_s(call_s));

  // The handler must not allocate.
  const std::size_t room = windows.integer_ns.size() + kMostInterruptions;
  windows.integer_ns.reserve(room);
  windows.chain_ns.reserve(room);
  double probing_ns = 0;
  const auto probe = [&] {
    if (windows.integer_ns.size() < room) {
      const std::int64_t start = clock_->now_ns();
      warm_probes();
      read(windows);
      probing_ns += static_cast<double>(clock_->now_ns() - start);
    }
  };
  const auto signatures = static_cast<double>(call_size(lane.operation));
  double whole_ns = 0;
  const OffCore off_core(*clock_);
  run_->bench().interrupter([&] { whole_ns = signatures * workload.time_ns(lane.operation); },
                            std::max(kInterruptionPeriodS, 2 * call_s / kMostInterruptions), probe);
  block.off_core_ns = off_core.ns();
  block.ns = {std::max(1.0, std::round((whole_ns - probing_ns) / signatures))};
  windows.lost_core = block.off_core_ns > std::max(kMostOffCoreNs, kMostOffCoreShare * whole_ns);

  warm_probes();
  watch(windows, guard_s(call_s));
  windows.integer_ns.shrink_to_fit();
  windows.chain_ns.shrink_to_fit();
  return block;
}

}  // namespace pqledger::measure
