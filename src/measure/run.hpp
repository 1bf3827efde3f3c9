#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "budget.hpp"
#include "measure/bench.hpp"
#include "watch.hpp"
#include "workload.hpp"

namespace pqledger::measure {

/// One operation of one task.
struct Lane {
  std::size_t task;
  Operation operation;
};

/// What every protocol needs for one run: fresh pools, the time budget, and a place for its rounds.
class Run {
 public:
  /// Takes a finished round, and says whether the run should go on.
  using Sink = std::function<bool(const Round&)>;

  /// Makes the pools. All that it is given must outlive it.
  Run(std::span<const Task> tasks, const Plan& plan, const Bench& bench, int number,
      double origin_s, Sink sink, const Watch& watch);

  [[nodiscard]] const Plan& plan() const { return *plan_; }
  [[nodiscard]] const Bench& bench() const { return *bench_; }
  [[nodiscard]] const Probes& probes() const { return bench_->probes; }
  [[nodiscard]] Clock& clock() const { return *bench_->clock; }
  [[nodiscard]] const Watch& watch() const { return *watch_; }
  [[nodiscard]] std::size_t tasks() const { return tasks_.size(); }
  [[nodiscard]] Workload& workload(const Lane& lane) { return workloads_[lane.task]; }

  /// By task, and then by operation.
  [[nodiscard]] const std::vector<Lane>& lanes() const { return lanes_; }

  /// A stream of random numbers for this run alone.
  [[nodiscard]] Rng rng(std::string_view purpose) const;

  /// The time that each lane may have in all, if `reserved_s` of what is left goes to other things.
  [[nodiscard]] double level_s(std::span<const Account> accounts, double reserved_s) const;

  [[nodiscard]] bool is_overdue() const { return clock().now_s() > start_s_ + *plan_->seconds; }

  [[nodiscard]] double time_probe_ns(const std::function<void()>& probe) const;

  /// Idles first, if the plan says so.
  [[nodiscard]] Round begin_round(int number);

  /// False if the run is to stop here.
  [[nodiscard]] bool end_round(Round round);

  /// Under a time budget, the clock tells the progress; otherwise `share_of_run` does.
  void report(const std::string& activity, double share_of_run = 0) const;
  [[nodiscard]] std::string describe(const Lane& lane) const;

 private:
  [[nodiscard]] bool has(std::size_t task, Operation operation) const;
  [[nodiscard]] bool verifies(std::size_t task) const;
  [[nodiscard]] std::size_t full_pool(std::size_t task) const;
  [[nodiscard]] bool pool_is_done(std::size_t task) const;
  [[nodiscard]] double next_triple_s(std::size_t task) const;
  void fill_pools();
  void grow_pool(std::size_t task);
  void time_rejections();

  std::span<const Task> tasks_;
  const Plan* plan_;
  const Bench* bench_;
  int number_;
  double origin_s_;
  double start_s_;
  Sink sink_;
  const Watch* watch_;
  std::vector<Workload> workloads_;
  std::vector<Lane> lanes_;
};

/// How verification gains from threads, if the plan has several. It takes part of the run's time.
void measure_scaling(Run& run, const Throughput& throughput);

/// The paper's, sequential and fixed protocols.
void measure_in_blocks(Run& run);

/// The quiet protocol.
void measure_in_slices(Run& run);

}  // namespace pqledger::measure
