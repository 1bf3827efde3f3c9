#include "measure/pin.hpp"

#include <cstddef>

#include <fmt/core.h>

#include "pqledger/error.hpp"

namespace pqledger::measure {

Pin::Pin(std::optional<int> cpu) {
  if (sched_getaffinity(0, sizeof before_, &before_) == 0 && hold(cpu.value_or(sched_getcpu()))) {
    for (int other = 0; other < CPU_SETSIZE; ++other) {
      if (CPU_ISSET(static_cast<std::size_t>(other), &before_)) {
        allowed_.push_back(other);
      }
    }
  }
  if (cpu && !cpu_) {
    throw InputError(
        fmt::format("cannot run on core {}; `lscpu -e` lists the cores, or leave out --cpu", *cpu));
  }
}

bool Pin::hold(int cpu) {
  if (cpu < 0 || cpu >= CPU_SETSIZE) {
    return false;
  }
  cpu_set_t only{};
  CPU_SET(static_cast<std::size_t>(cpu), &only);
  if (sched_setaffinity(0, sizeof only, &only) != 0) {
    return false;
  }
  cpu_ = cpu;
  return true;
}

void Pin::rotate() {
  if (!allowed_.empty()) {
    hold(allowed_[turns_++ % allowed_.size()]);
  }
}

Pin::~Pin() {
  if (cpu_) {
    sched_setaffinity(0, sizeof before_, &before_);
  }
}

}  // namespace pqledger::measure
