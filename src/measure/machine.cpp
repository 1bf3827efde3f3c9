#include "measure/machine.hpp"

#include <algorithm>
#include <array>
#include <fstream>

#include <fmt/core.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "base/text.hpp"
#include "io/output.hpp"

#ifdef __x86_64__
#include <cpuid.h>
#endif

namespace pqledger::measure {
namespace {

std::string first_line(const std::string& path) {
  std::string line;
  std::getline(std::ifstream(path), line);
  return std::string(trim(line));
}

/// The value on the first line of the form `key <separator> value`.
std::string look_up(const std::string& path, std::string_view key, char separator) {
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    const std::size_t at = line.find(separator);
    if (at != std::string::npos && trim(line.substr(0, at)) == key) {
      std::erase(line, '"');
      return std::string(trim(line.substr(at + 1)));
    }
  }
  return {};
}

std::string cpu_model() {
  const std::string name = look_up("/proc/cpuinfo", "model name", ':');
  // Cloud hosts give several generations one name, and Arm kernels give only numbers.
  std::vector<std::string> numbers;
  for (const char* key : {"cpu family", "model", "CPU implementer", "CPU part"}) {
    if (const std::string value = look_up("/proc/cpuinfo", key, ':'); !value.empty()) {
      numbers.push_back(fmt::format("{} {}", key, value));
    }
  }
  return numbers.empty() ? name : std::string(trim(name + " (" + join(numbers, ", ") + ")"));
}

std::vector<std::string> cpu_features() {
  const auto present = split(
      look_up("/proc/cpuinfo", "flags", ':') + " " + look_up("/proc/cpuinfo", "Features", ':'),
      ' ');
  std::vector<std::string> features{"aes",     "adx",        "bmi2",   "avx2",
                                    "avx512f", "avx512ifma", "sha_ni", "vpclmulqdq",
                                    "asimd",   "sha2",       "sha3",   "sve"};
  std::erase_if(features, [&](const auto& name) { return std::ranges::count(present, name) == 0; });
  return features;
}

std::string hypervisor() {
#ifdef __x86_64__
  std::array<unsigned, 4> words{};
  __cpuid(1, words[0], words[1], words[2], words[3]);
  if ((words[2] >> 31U) == 0) {
    return "none";
  }
  __cpuid(0x40000000, words[0], words[1], words[2], words[3]);
  std::string vendor(reinterpret_cast<const char*>(&words[1]), 12);
  std::erase(vendor, '\0');
  return vendor == "KVMKVMKVM" ? "KVM" : "hypervisor " + printable(trim(vendor));
#else
  return first_line("/sys/hypervisor/type");
#endif
}

std::string virtualization(const std::string& kernel) {
  std::string kind = lower_case(kernel).find("wsl2") != std::string::npos ? "WSL2" : hypervisor();
  if (path_exists("/.dockerenv") || path_exists("/run/.containerenv")) {
    return kind.empty() || kind == "none" ? "container" : kind + ", container";
  }
  return kind;
}

std::optional<std::int64_t> system_value(int name) {
  const std::int64_t value = sysconf(name);
  return value > 0 ? std::optional(value) : std::nullopt;
}

/// Flags such as -ffile-prefix-map hold paths of the machine that built us.
std::string shareable_flags() {
  std::vector<std::string> flags = split(PQLEDGER_FLAGS, ' ');
  std::erase_if(flags, [](const std::string& flag) {
    return flag.empty() || flag.find('/') != std::string::npos;
  });
  return join(flags, " ");
}

}  // namespace

Machine describe_machine(std::optional<int> pinned_cpu) {
  utsname system{};
  uname(&system);
  Machine machine{
      .cpu = cpu_model(),
      .architecture = system.machine,
      .features = cpu_features(),
      .cores = system_value(_SC_NPROCESSORS_ONLN),
      .governor = first_line(fmt::format("/sys/devices/system/cpu/cpu{}/cpufreq/scaling_governor",
                                         pinned_cpu.value_or(0))),
      .virtualization = virtualization(system.release),
      .os = look_up("/etc/os-release", "PRETTY_NAME", '='),
      .kernel = fmt::format("{} {}", system.sysname, system.release),
      .compiler = PQLEDGER_COMPILER,
      .flags = shareable_flags(),
      .clock = "CLOCK_MONOTONIC",
      .pinned_cpu = pinned_cpu};
  if (const auto pages = system_value(_SC_PHYS_PAGES)) {
    machine.memory_bytes = *pages * sysconf(_SC_PAGESIZE);
  }
  return machine;
}

bool is_optimised(const Machine& machine) {
  const auto has_flag = [&](const char* flag) {
    return machine.flags.find(flag) != std::string::npos;
  };
  return !has_flag("-fsanitize") && (has_flag("-O2") || has_flag("-O3"));
}

bool is_virtual(const Machine& machine) {
  const std::string& kind = machine.virtualization;
  return !kind.empty() && kind != "none" && kind != "container";
}

std::vector<std::string> doubts_about(const Machine& machine) {
  std::vector<std::string> doubts;
  if (!is_optimised(machine)) {
    doubts.emplace_back(
        "this is not an optimised build, so the built-in schemes look slower than they are; build "
        "with the release preset");
  }
  if (!machine.pinned_cpu && !machine.cores_in_turn) {
    doubts.emplace_back("the system refused to pin the process to one core, so timings vary more");
  }
  if (!machine.governor.empty() && machine.governor != "performance") {
    doubts.push_back(
        fmt::format("the CPU governor is {}, so the clock speed may drift; for steadier timings "
                    "run `sudo cpupower frequency-set -g performance`",
                    machine.governor));
  }
  if (machine.clock_overhead_ns > 250) {
    doubts.push_back(
        fmt::format("reading the clock takes {:.0f} ns, which every timing includes; a system with "
                    "the tsc clock source avoids this",
                    machine.clock_overhead_ns));
  }
  return doubts;
}

std::string tool_version() { return PQLEDGER_VERSION; }

}  // namespace pqledger::measure
