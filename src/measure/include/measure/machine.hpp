#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace pqledger::measure {

/// Where timings were taken. It holds no host name, user name or path. Unknown text is empty.
struct Machine {
  std::string cpu;
  std::string architecture;
  std::vector<std::string> features;  ///< Those that matter to the schemes.
  std::optional<std::int64_t> cores;  ///< Logical.
  std::optional<std::int64_t> memory_bytes;
  std::string governor;
  std::string virtualization;
  std::string os;
  std::string kernel;
  std::string compiler;
  std::string flags;
  std::map<std::string, std::string> libraries;  ///< Versions by name.
  std::string clock;
  double clock_overhead_ns = 0;
  /// What the harness reports for a verification that does nothing. Every timing includes it.
  std::optional<double> harness_overhead_ns;
  std::optional<std::int64_t> pinned_cpu;
  std::optional<std::int64_t> cores_in_turn;  ///< If it was pinned to each of several in turn.
};

/// This machine and this build, but for `libraries` and the two overheads.
[[nodiscard]] Machine describe_machine(std::optional<int> pinned_cpu);

/// Whether the build was optimised and free of sanitizers.
[[nodiscard]] bool is_optimised(const Machine& machine);

/// Whether a hypervisor was found; a container alone is none.
[[nodiscard]] bool is_virtual(const Machine& machine);

/// What about the machine or the build makes timings less trustworthy, each with its remedy.
[[nodiscard]] std::vector<std::string> doubts_about(const Machine& machine);

[[nodiscard]] std::string tool_version();

}  // namespace pqledger::measure
