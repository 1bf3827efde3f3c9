#include "base/units.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <span>

#include <fmt/core.h>

#include "base/number_format.hpp"
#include "base/text.hpp"
#include "pqledger/error.hpp"

namespace pqledger {
namespace {

struct Unit {
  std::string_view name;
  double size;
};

constexpr double kLargest = 1e15;  // Whole numbers up to here are exact in a double.

constexpr auto kByteUnits = std::to_array<Unit>({{"", 1},
                                                 {"b", 1},
                                                 {"byte", 1},
                                                 {"bytes", 1},
                                                 {"kb", 1e3},
                                                 {"mb", 1e6},
                                                 {"gb", 1e9},
                                                 {"tb", 1e12},
                                                 {"kib", 0x1p10},
                                                 {"mib", 0x1p20},
                                                 {"gib", 0x1p30},
                                                 {"tib", 0x1p40}});

constexpr auto kTimeUnits = std::to_array<Unit>({{"", 1},
                                                 {"ns", 1e-9},
                                                 {"us", 1e-6},
                                                 {"µs", 1e-6},
                                                 {"ms", 1e-3},
                                                 {"s", 1},
                                                 {"sec", 1},
                                                 {"second", 1},
                                                 {"seconds", 1},
                                                 {"min", 60},
                                                 {"minute", 60},
                                                 {"minutes", 60},
                                                 {"h", 3600},
                                                 {"d", 86400}});

constexpr auto kBitRateUnits = std::to_array<Unit>({{"bit/s", 1},
                                                    {"kbit/s", 1e3},
                                                    {"mbit/s", 1e6},
                                                    {"gbit/s", 1e9},
                                                    {"bps", 1},
                                                    {"kbps", 1e3},
                                                    {"mbps", 1e6},
                                                    {"gbps", 1e9}});

[[noreturn]] void refuse(std::string_view text, std::string_view cause, std::string_view examples) {
  throw InputError(fmt::format("'{}' {}; write it like {}", text, cause, examples));
}

/// `text` is a number, then one of `units` in any case, then `tail`.
double parse_quantity(std::string_view text, std::span<const Unit> units, std::string_view examples,
                      std::string_view tail = {}) {
  std::string_view rest = trim(text);
  rest.remove_suffix(tail.size());
  if (rest.find(',') != std::string_view::npos) {
    refuse(text, "has a comma, which may mark decimals or thousands", examples);
  }
  double number = 0;
  const auto [end, failure] = std::from_chars(rest.data(), rest.data() + rest.size(), number);
  if (failure != std::errc{} || !std::isfinite(number)) {
    refuse(text, "does not start with a usable number", examples);
  }
  if (number < 0) {
    refuse(text, "is negative", examples);
  }
  const std::string name = lower_case(trim({end, rest.data() + rest.size()}));
  for (const Unit& unit : units) {
    if (unit.name == name) {
      if (number * unit.size > kLargest) {
        refuse(text, "is too large", examples);
      }
      // Dividing keeps 400ms at the double nearest to 0.4.
      return unit.size < 1 ? number / std::round(1 / unit.size) : std::abs(number) * unit.size;
    }
  }
  refuse(text, name.empty() ? "needs a unit" : "has an unknown unit", examples);
}

/// In the largest of `units`, which ascend, that leaves a number of at least 1.
std::string format_quantity(double value, std::span<const Unit> units, int digits) {
  Unit chosen = units.front();
  for (const Unit& unit : units) {
    if (value >= unit.size * (1 - 0.5 * std::pow(10.0, -digits))) {
      chosen = unit;
    }
  }
  const double number = value / chosen.size;
  return number >= std::pow(10.0, digits) - 0.5
             ? fmt::format("{:.0f} {}", number, chosen.name)
             : fmt::format("{:.{}g} {}", number, digits, chosen.name);
}

}  // namespace

std::int64_t parse_bytes(std::string_view text) {
  constexpr std::string_view kExamples = "118, 1MB or 1MiB";
  if (trim(text).ends_with("Mb") || trim(text).ends_with("Gb") || trim(text).ends_with("Kb")) {
    refuse(text, "may mean bits or bytes", kExamples);
  }
  const double bytes = parse_quantity(text, kByteUnits, kExamples);
  // 4.35 * 10^6 comes out just under 4,350,000.
  const double whole = std::floor(bytes * (1 + 4e-16));
  const bool multiple = lower_case(text).find_first_of("kmgi") != std::string::npos;
  if (!multiple && bytes > whole) {
    refuse(text, "is not a whole number of bytes", kExamples);
  }
  return static_cast<std::int64_t>(whole);
}

double parse_number(std::string_view text) {
  return parse_quantity(text, std::to_array<Unit>({{"", 1}}), "4 or 0.5");
}

std::int64_t parse_count(std::string_view text) {
  constexpr std::string_view kExamples = "500, 80k or 60M";
  const double count = parse_quantity(
      text, std::to_array<Unit>({{"", 1}, {"k", 1e3}, {"m", 1e6}, {"million", 1e6}, {"g", 1e9}}),
      kExamples);
  if (std::abs(count - std::round(count)) > 4e-16 * count) {
    refuse(text, "is not a whole number", kExamples);
  }
  return std::llround(count);
}

std::string format_count(std::int64_t count) { return with_separators(std::to_string(count)); }

double parse_seconds(std::string_view text) {
  return parse_quantity(text, kTimeUnits, "10s, 400ms or 10min");
}

double parse_bits_per_second(std::string_view text) {
  constexpr std::string_view kExamples = "50Mbit/s or 6.25MB/s";
  for (const std::string_view bytes_a_second : {"B/s", "Bps"}) {
    if (trim(text).ends_with(bytes_a_second)) {
      return 8 * parse_quantity(text, kByteUnits, kExamples, bytes_a_second.substr(1));
    }
  }
  return parse_quantity(text, kBitRateUnits, kExamples);
}

double parse_share(std::string_view text) {
  constexpr std::string_view kExamples = "25% or 0.25";
  const double share = parse_quantity(text, std::to_array<Unit>({{"", 1}, {"%", 0.01}}), kExamples);
  if (share > 1) {
    refuse(text, "is more than the whole", kExamples);
  }
  return share;
}

std::string format_bytes(double bytes) {
  return format_quantity(
      bytes,
      std::to_array<Unit>(
          {{"B", 1}, {"kB", 1e3}, {"MB", 1e6}, {"GB", 1e9}, {"TB", 1e12}, {"PB", 1e15}}),
      4);
}

std::string format_seconds(double seconds) {
  if (seconds == 0) {
    return "0 s";
  }
  if (seconds >= 2 * 86400) {
    return format_quantity(seconds, std::to_array<Unit>({{"days", 86400}}), 3);
  }
  if (seconds >= 120) {
    return format_quantity(seconds, std::to_array<Unit>({{"min", 60}, {"h", 3600}}), 3);
  }
  return format_quantity(
      seconds, std::to_array<Unit>({{"ns", 1e-9}, {"µs", 1e-6}, {"ms", 1e-3}, {"s", 1}}), 3);
}

std::string format_bits_per_second(double rate) {
  return format_quantity(
      rate, std::to_array<Unit>({{"bit/s", 1}, {"kbit/s", 1e3}, {"Mbit/s", 1e6}, {"Gbit/s", 1e9}}),
      4);
}

}  // namespace pqledger
