#pragma once

#include <cstddef>

#include "run.hpp"

namespace pqledger::measure {

/// Times one slice of the quiet protocol, with the probes within it.
class SliceTimer {
 public:
  /// The run must outlive it.
  SliceTimer(Run& run, double slice_s);

  /// Short windows of calls, with a reading between each and the next.
  [[nodiscard]] Block windows(const Lane& lane);

  /// One call, with readings before, inside and after it.
  [[nodiscard]] Block long_call(const Lane& lane);

  /// Two readings, now.
  [[nodiscard]] Windows glance() const;

  /// What long_call() takes in all, for a call of that length.
  [[nodiscard]] static double long_call_s(double call_s);

 private:
  void warm_probes() const;
  void read(Windows& windows) const;
  void watch(Windows& windows, double seconds) const;

  Run* run_;
  Clock* clock_;
  double slice_s_;
  int repeats_;  ///< Of each probe in one reading.
};

}  // namespace pqledger::measure
