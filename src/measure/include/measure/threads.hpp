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

}  // namespace pqledger::measure
