#pragma once

#include <functional>

namespace pqledger::measure {

/// Fixed workloads, whose time can change only with the machine. Each is one call to be timed.
struct Probes {
  std::function<void()> hash;   ///< SHA-256 over 64 KiB.
  std::function<void()> ecdsa;  ///< One P-256 verification with a loaded key.
  /// Eight independent chains of rotate, xor and add, which fill the integer units for about 3 µs.
  /// It takes up to twice as long when another thread shares the core, which the hash probe hardly
  /// notices.
  std::function<void()> integer;
  /// One such chain. It leaves most units idle, so it shows the clock speed and little else.
  std::function<void()> chain;
};

inline constexpr int kIntegerProbeChains = 8;

/// The first two are the main paper's (section 2.4.4), and go through OpenSSL.
[[nodiscard]] Probes control_probes();

}  // namespace pqledger::measure
