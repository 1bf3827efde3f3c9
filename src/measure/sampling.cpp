#include "measure/sampling.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "stats/summary.hpp"

namespace pqledger::measure {

void RoundSamples::add(std::size_t round, double value) {
  stretches_.at(round * kStretches / kRounds).push_back(value);
  ++size_;
}

Estimate RoundSamples::median(Rng rng) const {
  constexpr std::size_t kResamples = 2000;
  stats::Clusters filled = stretches_;
  std::erase_if(filled, [](const auto& stretch) { return stretch.empty(); });
  std::vector<double> all;
  for (const std::vector<double>& stretch : filled) {
    all.insert(all.end(), stretch.begin(), stretch.end());
  }
  std::ranges::sort(all);
  Estimate estimate{.value = stats::quantile(all, 0.5)};
  if (size_ >= kFewestSamples) {
    const auto selection = stats::select_clusters(filled.size(), kResamples, Rng(rng.next()));
    estimate.interval =
        stats::percentile_interval(stats::bootstrap_medians(filled, all, selection, rng));
  }
  return estimate;
}

void interleave(std::size_t lanes, const Quota& quota, Clock& clock, Rng rng,
                const std::function<void(std::size_t lane, std::size_t round)>& call) {
  std::vector<std::size_t> order(lanes);
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::vector<std::size_t> calls(lanes);
  std::vector<double> spent_s(lanes);
  for (std::size_t round = 0; round < kRounds; ++round) {
    const auto due = [&](std::size_t total) {
      return (total * (round + 1) + kRounds - 1) / kRounds;
    };
    const double share = static_cast<double>(round + 1) / kRounds;
    const auto can_afford = [&](std::size_t lane) {
      return !quota.seconds || spent_s[lane] < *quota.seconds * share ||
             calls[lane] < due(kFewestSamples);
    };
    rng.shuffle(std::span(order));
    for (const std::size_t lane : order) {
      for (; calls[lane] < due(quota.calls) && can_afford(lane); ++calls[lane]) {
        Stopwatch watch(clock);
        call(lane, round);
        spent_s[lane] += watch.lap_s();
      }
    }
  }
}

}  // namespace pqledger::measure
