#pragma once

#include <cstddef>
#include <functional>

namespace pqledger::chain {

/// The cores that this process may use.
[[nodiscard]] int usable_cores();

/// As parallel_for, on at least one thread, but the calling thread keeps its arena between calls. A
/// worker lingers in the arena that it last served, and on a busy machine it would miss a new one
/// that lasts only milliseconds.
void on_workers(std::size_t count, int threads, const std::function<void(std::size_t)>& work);

}  // namespace pqledger::chain
