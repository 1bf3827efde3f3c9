#include "measure/bench.hpp"

#include <algorithm>
#include <utility>

#include "measure/analysis.hpp"
#include "pqledger/error.hpp"
#include "run.hpp"

namespace pqledger::measure {
namespace {

/// Tells when the intervals are as narrow as the plan asks.
class PrecisionWatch {
 public:
  bool is_reached(const Recording& recording) {
    const auto& precision = recording.header.plan.precision;
    if (!precision || recording.rounds.size() < next_look_) {
      return false;
    }
    // Looking after every round would cost time, and would stop at the first lucky one.
    next_look_ += next_look_ / 4;
    // Fewer draws make for a rougher interval, so it must be narrower by a margin.
    const Analysis analysis = analyze(recording, {.threads = 1, .draws = 400});
    std::size_t lanes = 0;
    for (const Subject& subject : recording.header.subjects) {
      lanes += subject.operations.size();
    }
    return analysis.series.size() == lanes &&
           std::ranges::all_of(analysis.series, [&](const Series& series) {
             return series.is_within(0.85 * *precision);
           });
  }

 private:
  std::size_t next_look_ = 8;
};

}  // namespace

void run_plan(std::span<const Task> tasks, const Bench& bench, Recording& recording) {
  const Plan& plan = recording.header.plan;
  validate(plan);
  if (tasks.empty() ||
      std::ranges::any_of(tasks, [](const Task& task) { return task.operations.empty(); })) {
    throw InputError("there is nothing to measure; name a scheme and an operation that it has");
  }
  PrecisionWatch watch;
  bool going = true;
  const auto keep = [&](Round round) {
    recording.rounds.push_back(std::move(round));
    if (bench.on_round) {
      bench.on_round(recording.rounds.back());
    }
    return going = !watch.is_reached(recording);
  };
  const double origin_s = bench.clock->now_s();
  for (int number = 1; number <= plan.runs && going; ++number) {
    Run run(tasks, plan, bench, number, origin_s, keep);
    measure_scaling(run, bench.throughput);
    (plan.protocol == Protocol::quiet ? measure_in_slices : measure_in_blocks)(run);
  }
}

}  // namespace pqledger::measure
