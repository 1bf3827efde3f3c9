#include <algorithm>

#include "run.hpp"

namespace pqledger::measure {
namespace {

constexpr double kShareOfRun = 0.3;
constexpr int kFewestTurns = 6;
constexpr int kMostTurns = 200;

/// One, the powers of two below `most`, and `most`.
std::vector<int> thread_counts(int most) {
  std::vector<int> counts;
  for (int count = 1; count < most; count *= 2) {
    counts.push_back(count);
  }
  counts.push_back(most);
  return counts;
}

}  // namespace

void measure_scaling(Run& run, const Throughput& throughput) {
  std::vector<Lane> lanes = run.lanes();
  std::erase_if(lanes, [](const Lane& lane) { return lane.operation != Operation::verify; });
  if (run.plan().threads < 2 || lanes.empty()) {
    return;
  }
  std::vector<int> counts = thread_counts(run.plan().threads);
  const double budget_s = kShareOfRun * run.plan().seconds.value_or(25);
  const double window_s =
      std::clamp(budget_s / 20 / static_cast<double>(lanes.size() * counts.size()), 4e-3, 20e-3);
  const double end_s = run.clock().now_s() + budget_s;
  Rng rng = run.rng("threads");
  for (int turn = 0; turn < kFewestTurns || (turn < kMostTurns && run.clock().now_s() < end_s);
       ++turn) {
    run.report("verifying on several threads");
    for (const Lane& lane : lanes) {
      // Counts follow each other closely, in any order, so that the host's drift cancels.
      rng.shuffle(std::span(counts));
      run.workload(lane).time_threads(counts, window_s, throughput);
    }
  }
}

}  // namespace pqledger::measure
