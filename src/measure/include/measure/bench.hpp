#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "measure/clock.hpp"
#include "measure/interrupt.hpp"
#include "measure/probes.hpp"
#include "measure/recording.hpp"
#include "measure/threads.hpp"
#include "pqledger/signer.hpp"

namespace pqledger::measure {

struct Task {
  std::shared_ptr<const Signer> signer;
  std::vector<Operation> operations;
  bool cross_check = false;  ///< As in Subject.
};

/// Makes the call and says how much memory it took.
using Meter = std::function<Footprint(const std::function<void()>& call)>;

/// What a measurement reads the time from, and whom it tells. `meter`, `next_core` and
/// those that it tells may be empty.
struct Bench {
  Clock* clock = nullptr;
  Probes probes;
  Meter meter;
  /// Called outside the timed calls, with the share of the work that is done.
  std::function<void(double done, const std::string& activity)> on_progress;
  std::function<void(const Round& round)> on_round;  ///< On another thread, while the caller waits.
  std::function<void()> next_core;  ///< Moves the thread there; for the quiet protocol.
  Workers workers;                  ///< They make the quiet protocol's pools.
  std::function<decltype(call_interrupted)> interrupter = call_interrupted;
  Throughput throughput;  ///< Needed if the plan has several threads.
};

/// The header for a measurement of `tasks` on this machine, now.
[[nodiscard]] Header make_header(std::span<const Task> tasks, const Plan& plan, Clock& clock,
                                 std::optional<int> pinned_cpu);

/// Carries out the header's plan on the calling thread, adding its rounds to the recording. Throws
/// InputError for an invalid plan, and Error as soon as a verification gives the wrong verdict.
void run_plan(std::span<const Task> tasks, const Bench& bench, Recording& recording);

}  // namespace pqledger::measure
