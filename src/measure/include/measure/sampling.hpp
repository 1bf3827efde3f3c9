#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "base/random.hpp"
#include "measure/clock.hpp"
#include "pqledger/costs.hpp"
#include "stats/bootstrap.hpp"

/// Timing of work that is too long, or on too many threads, for the protocols.
namespace pqledger::measure {

class Stopwatch {
 public:
  explicit Stopwatch(Clock& clock) : clock_(&clock), last_ns_(clock.now_ns()) {}

  /// The time since the last lap, or since it was made.
  double lap_s() {
    const std::int64_t now_ns = clock_->now_ns();
    return static_cast<double>(now_ns - std::exchange(last_ns_, now_ns)) * 1e-9;
  }

 private:
  Clock* clock_;
  std::int64_t last_ns_;
};

/// The range of six values is the first to hold their median with 95 % confidence.
inline constexpr std::size_t kFewestSamples = 6;
inline constexpr std::size_t kRounds = 100;

/// Timings, by the round in which they were taken.
class RoundSamples {
 public:
  void add(std::size_t round, double value);

  [[nodiscard]] std::size_t size() const { return size_; }

  /// Needs a value, and kFewestSamples for an interval. The host's speed drifts, so the bootstrap
  /// resamples whole stretches of rounds.
  [[nodiscard]] Estimate median(Rng rng) const;

 private:
  static constexpr std::size_t kStretches = 20;

  stats::Clusters stretches_ = stats::Clusters(kStretches);
  std::size_t size_ = 0;
};

struct Quota {
  std::size_t calls = 0;          ///< Of each lane.
  std::optional<double> seconds;  ///< After which a lane stops, once it has kFewestSamples.
};

/// Gives the lanes turns in shuffled rounds. Each lane's calls are spread over all of the rounds,
/// however few it can afford, so that every lane meets the same host.
void interleave(std::size_t lanes, const Quota& quota, Clock& clock, Rng rng,
                const std::function<void(std::size_t lane, std::size_t round)>& call);

}  // namespace pqledger::measure
