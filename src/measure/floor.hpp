#pragma once

#include <cstddef>

#include "measure/analysis.hpp"

/// The floor is the state in which the core is the thread's alone. docs/method.md gives the tests.
namespace pqledger::measure {

/// Whether a reading is off the floor or, if that was never reached, too narrow to be at any.
[[nodiscard]] bool is_shared(const Windows& windows, std::size_t reading, const Machine& machine,
                             const Quietness& floor);

/// From the probes alone. It leaves `kept_percent` at zero.
[[nodiscard]] Quietness find_floor(const Recording& recording);

}  // namespace pqledger::measure
