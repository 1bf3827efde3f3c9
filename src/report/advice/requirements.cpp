#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/core.h>

#include "advice/parts.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "levers/phrases.hpp"
#include "wording.hpp"

namespace pqledger::report::advising {
namespace {

using enum Miss::Kind;

/// The only signature that CNSA 2.0 allows for general use; docs/advice.md has the source.
constexpr std::string_view kCnsaScheme = "ML-DSA-87";

/// The factor by which a rate of zero falls short.
constexpr double kNoRate = std::numeric_limits<double>::infinity();

/// As the solver of remedies has it, so that a remedy's value does qualify.
bool reaches(double tps, double wanted) { return tps >= wanted * (1 - 1e-14); }

std::optional<Estimate> in_seconds(const std::optional<Timing>& timing) {
  if (!timing) {
    return std::nullopt;
  }
  Estimate time{timing->microseconds.value / 1e6};
  if (const auto& interval = timing->microseconds.interval) {
    time.interval = {interval->low / 1e6, interval->high / 1e6};
  }
  return time;
}

/// With the digits that it takes to tell a rate from the one that is wanted.
std::string rate_beside(double tps, double wanted) {
  return number(tps) == number(wanted) ? exact_rate(tps) : number(tps);
}

std::optional<Miss> check_level(const Scheme& scheme, int least) {
  if (!scheme.level) {
    return Miss{Demand::level, scheme.is_classical() ? fails : unchecked,
                fmt::format("no NIST level is on record to set against {}", least)};
  }
  if (*scheme.level < least) {
    return Miss{Demand::level, fails, fmt::format("level {} is below {}", *scheme.level, least)};
  }
  return std::nullopt;
}

std::optional<Miss> check_cnsa(const Scheme& scheme) {
  if (scheme.name == kCnsaScheme) {
    return std::nullopt;
  }
  return Miss{Demand::cnsa2, fails,
              scheme.family == "LMS" || scheme.family == "XMSS"
                  ? "CNSA 2.0 allows it only for signing software and firmware"
                  : fmt::format("CNSA 2.0 allows only {}", kCnsaScheme)};
}

std::optional<Miss> check_throughput(const Assessment& assessment, const Row& row, double wanted) {
  const Ledger& ledger = assessment.ledger;
  const double tps = row.bounds.throughput_tps();
  const double low = at_end(assessment, row, &Interval::high).on(ledger).throughput_tps();
  const double high = at_end(assessment, row, &Interval::low).on(ledger).throughput_tps();
  if (!reaches(high, wanted)) {
    return Miss{
        Demand::throughput, fails,
        fmt::format("{} allows {} tx/s, below {}", limit_words(model::limit_of(row.bounds), ledger),
                    rate_beside(tps, wanted), exact_rate(wanted)),
        tps > 0 ? wanted / tps : kNoRate};
  }
  if (!row.bounds.limit_tps) {
    return Miss{Demand::throughput, unchecked,
                "its throughput cannot be checked without verification times"};
  }
  if (!reaches(low, wanted)) {
    return Miss{Demand::throughput, too_close,
                fmt::format("too close to call: verification allows {} tx/s, and {} is needed",
                            range({low, high}), exact_rate(wanted))};
  }
  return std::nullopt;
}

std::optional<Miss> check_signing(const Row& row, double most) {
  const auto time = sign_time(row);
  if (!time) {
    return Miss{Demand::signing, unchecked, "its signing time cannot be checked without a timing"};
  }
  const auto [low, high] = span_of(*time);
  if (reaches(most, high)) {
    return std::nullopt;
  }
  if (reaches(most, low)) {
    return Miss{Demand::signing, too_close,
                fmt::format("too close to call: it signs in {} to {}, and {} is allowed",
                            format_seconds(low), format_seconds(high), exact_time(most))};
  }
  const std::string rough = format_seconds(time->value);
  return Miss{Demand::signing, fails,
              fmt::format("it signs in {}, over {}",
                          rough == format_seconds(most) ? exact_time(time->value) : rough,
                          exact_time(most)),
              time->value / most};
}

}  // namespace

Interval span_of(const Estimate& estimate) {
  const Interval ends = estimate.interval.value_or(Interval{estimate.value, estimate.value});
  return {std::min(ends.low, estimate.value), std::max(ends.high, estimate.value)};
}

std::optional<Estimate> sign_time(const Row& row) {
  return in_seconds(row.costs.timing(Operation::sign));
}

std::optional<Estimate> verify_time(const Row& row) {
  return in_seconds(row.costs.timing(row.bounds.verified_by.value_or(Operation::verify)));
}

model::Subject at_end(const Assessment& assessment, const Row& row, double Interval::* end) {
  const auto other_end = end == &Interval::high ? &Interval::low : &Interval::high;
  const auto move = [](Estimate& estimate, double Interval::* to) {
    const double value = span_of(estimate).*to;
    estimate = {value > 0 ? value : estimate.value};
  };
  const auto moved = [&](Costs costs) {
    for (auto& [operation, timing] : costs.timings) {
      move(timing.microseconds, end);
    }
    for (auto& [threads, speedup] : costs.speedups) {
      move(speedup, other_end);
    }
    return costs;
  };
  return {moved(row.costs), moved(assessment.baseline_costs)};
}

std::vector<Miss> misses_of(const Assessment& assessment, const Row& row,
                            const Requirements& requirements) {
  std::vector<Miss> misses;
  const auto add = [&](const std::optional<Miss>& miss) {
    if (miss) {
      misses.push_back(*miss);
    }
  };
  if (requirements.min_level) {
    add(check_level(row.costs.scheme, *requirements.min_level));
  }
  if (requirements.standard_only && !standing_of(row).final_standard) {
    add(Miss{Demand::standard, fails, "not a final standard"});
  }
  if (requirements.cnsa2) {
    add(check_cnsa(row.costs.scheme));
  }
  if (requirements.min_tps) {
    add(check_throughput(assessment, row, *requirements.min_tps));
  } else if (row.bounds.throughput_tps() == 0) {
    add(Miss{Demand::throughput, fails,
             row.bounds.tx_per_block == 0
                 ? "not one transaction fits a block"
                 : limit_words(model::limit_of(row.bounds), assessment.ledger) +
                       " lets no transaction through",
             kNoRate});
  }
  if (requirements.max_sign_s) {
    add(check_signing(row, *requirements.max_sign_s));
  }
  return misses;
}

std::string exact_rate(double tps) {
  return tps == std::floor(tps) ? whole(tps) : fmt::format("{:.12g}", tps);
}

std::string exact_time(double seconds) {
  if (seconds < 1e-3) {
    return fmt::format("{:.12g} µs", seconds * 1e6);
  }
  return seconds < 1 ? fmt::format("{:.12g} ms", seconds * 1e3) : fmt::format("{:.12g} s", seconds);
}

std::string requirements_in_words(const Requirements& requirements) {
  std::vector<std::string> parts;
  if (requirements.min_level) {
    parts.push_back(fmt::format("NIST level {}{}", *requirements.min_level,
                                *requirements.min_level < 5 ? " or more" : ""));
  }
  if (requirements.min_tps) {
    parts.push_back(fmt::format("at least {} tx/s", exact_rate(*requirements.min_tps)));
  }
  if (requirements.max_sign_s) {
    parts.push_back("signing within " + exact_time(*requirements.max_sign_s));
  }
  if (requirements.standard_only) {
    parts.emplace_back("a final standard");
  }
  if (requirements.cnsa2) {
    parts.emplace_back("CNSA 2.0");
  }
  return in_words(parts);
}

}  // namespace pqledger::report::advising
