#pragma once

#include <cstdint>
#include <utility>

#include "measure/clock.hpp"

namespace pqledger::chain {

class Stopwatch {
 public:
  explicit Stopwatch(measure::Clock& clock) : clock_(&clock), last_ns_(clock.now_ns()) {}

  /// The time since the last lap, or since it was made.
  double lap_s() {
    const std::int64_t now_ns = clock_->now_ns();
    return static_cast<double>(now_ns - std::exchange(last_ns_, now_ns)) * 1e-9;
  }

 private:
  measure::Clock* clock_;
  std::int64_t last_ns_;
};

}  // namespace pqledger::chain
