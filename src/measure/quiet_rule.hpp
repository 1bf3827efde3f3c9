#pragma once

#include "measure/analysis.hpp"
#include "sample.hpp"

namespace pqledger::measure {

/// The calls that were made at the floor; none if that was never reached. It decides from the
/// probes and the scheduler's account alone. It reads no timing of a scheme, so it cannot favour
/// the calls that happened to be fast.
[[nodiscard]] Sample quiet_sample(const Recording& recording, const Quietness& floor);

}  // namespace pqledger::measure
