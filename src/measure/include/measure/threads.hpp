#pragma once

#include <cstddef>
#include <functional>

namespace pqledger::measure {

/// Repeats `call` on that many threads at once for about `seconds`, and returns the calls a second
/// of all of them together. Each thread passes its own sequence of numbers.
using Throughput = std::function<double(int threads, double seconds,
                                        const std::function<void(std::size_t)>& call)>;

/// Its threads may use every core that the caller may use now, so make it before a Pin. `call` must
/// not throw.
[[nodiscard]] Throughput real_throughput();

/// Threads for work that is not timed.
struct Workers {
  std::size_t count = 1;
  /// Calls `work` for each index below `jobs`, and passes on an exception. Needed if there are
  /// several.
  std::function<void(std::size_t jobs, const std::function<void(std::size_t)>& work)> run;
};

/// One for each core that the caller may use now, so make them before a Pin.
[[nodiscard]] Workers real_workers();

}  // namespace pqledger::measure
