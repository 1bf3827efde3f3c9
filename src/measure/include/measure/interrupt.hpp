#pragma once

#include <functional>

namespace pqledger::measure {

/// Makes the call, and interrupts it on this thread every `period_s` to run `handler`, which may do
/// only what a signal handler may. It borrows SIGURG meanwhile. Throws Error if there is no timer.
void call_interrupted(const std::function<void()>& call, double period_s,
                      const std::function<void()>& handler);

}  // namespace pqledger::measure
