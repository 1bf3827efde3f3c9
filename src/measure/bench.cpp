#include "measure/bench.hpp"

#include <algorithm>
#include <future>

#include "pqledger/error.hpp"
#include "run.hpp"
#include "watch.hpp"

namespace pqledger::measure {

void run_plan(std::span<const Task> tasks, const Bench& bench, Recording& recording) {
  const Plan& plan = recording.header.plan;
  validate(plan);
  if (tasks.empty() ||
      std::ranges::any_of(tasks, [](const Task& task) { return task.operations.empty(); })) {
    throw InputError("there is nothing to measure; name a scheme and an operation that it has");
  }
  Watch watch(recording);
  bool is_precise = false;
  // The C library gives each thread a heap of its own. What is kept or worked out between rounds
  // would fragment the timing thread's, which slows a library that allocates by up to 15 %.
  const auto keep = [&](const Round& round) {
    is_precise = std::async(std::launch::async, [&] {
                   recording.rounds.push_back(round);
                   if (bench.on_round) {
                     bench.on_round(round);
                   }
                   return watch.look();
                 }).get();
    return !is_precise;
  };
  const double origin_s = bench.clock->now_s();
  for (int number = 1; number <= plan.runs; ++number) {
    Run run(tasks, plan, bench, number, origin_s, keep, watch);
    measure_scaling(run, bench.throughput);
    (plan.protocol == Protocol::quiet ? measure_in_slices : measure_in_blocks)(run);
  }
  const Ending limited = is_precise ? Ending::precision : Ending::time_limit;
  recording.ending = plan.precision ? limited : Ending::plan;
}

}  // namespace pqledger::measure
