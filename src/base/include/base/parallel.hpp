#pragma once

#include <cstddef>
#include <functional>

namespace pqledger {

/// The cores that this process may use. Do not ask while pinned to one.
[[nodiscard]] int usable_cores();

/// Calls `work` once for each index below `count`, in any order, on at most `threads` threads; 0
/// means all cores. Passes on an exception from `work`.
void parallel_for(std::size_t count, int threads, const std::function<void(std::size_t)>& work);

}  // namespace pqledger
