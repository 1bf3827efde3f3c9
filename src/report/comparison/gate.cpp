#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include <fmt/core.h>

#include "base/text.hpp"
#include "catalogue/baseline.hpp"
#include "pqledger/error.hpp"
#include "report/comparison.hpp"

namespace pqledger::report {
namespace {

using GateResult = GateCheck::Result;

/// Times and margins are decimal fractions, so growth by just the margin may come out some ulps
/// over.
bool exceeds_margin(double growth, double margin) { return growth > (1 + margin) * (1 + 1e-12); }

Estimate growth_between(const Estimate& before, const Estimate& after) {
  Estimate growth{after.value / before.value};
  if (before.interval || after.interval) {
    const Interval from = before.interval.value_or(Interval{before.value, before.value});
    const Interval to = after.interval.value_or(Interval{after.value, after.value});
    growth.interval = Interval{to.low / from.high, to.high / from.low};
  }
  return growth;
}

bool times_baseline_of(const ComparedSource& source, const Scheme& scheme,
                       const std::string& baseline) {
  return std::ranges::any_of(source.available, [&](const Costs& one) {
    return catalogue::is_baseline_of(scheme, baseline, one.scheme.name, one.provider);
  });
}

GateCheck check_series(const ComparedSeries& series, std::span<const ComparedSource, 2> pair,
                       const std::string& baseline, double margin) {
  GateCheck check{.source = pair[1].label, .series = series};
  const auto before = series.ratio(0);
  const auto after = series.ratio(1);
  if (!series.cells[1]) {
    check.result = GateResult::absent;
  } else if (before && after) {
    const Estimate growth = growth_between(*before, *after);
    check.growth = growth;
    if (exceeds_margin(growth.value, margin)) {
      const bool certain = !growth.interval || exceeds_margin(growth.interval->low, margin);
      check.result = certain ? GateResult::slower : GateResult::inconclusive;
    }
  } else {
    // Some tools never time an operation of the baseline, as `openssl speed` does not its keygen.
    const bool never_rated = !before && times_baseline_of(pair[0], series.scheme, baseline) &&
                             times_baseline_of(pair[1], series.scheme, baseline);
    check.result = never_rated ? GateResult::no_ratio : GateResult::no_baseline;
  }
  return check;
}

std::string series_in_words(const GateCheck& check) {
  const std::string name = check.series.label + " " + to_string(check.series.operation);
  return check.growth ? fmt::format("{} ({:+.1f}%)", name, 100 * (check.growth->value - 1)) : name;
}

/// Adds what the checks of one later source come to.
void sum_up_checks(Gate& gate, std::span<const GateCheck> checks,
                   std::span<const ComparedSource, 2> pair) {
  const auto tell = [&](std::vector<std::string>& list, GateResult result, std::string_view lead) {
    std::vector<std::string> names;
    for (const GateCheck& check : checks) {
      if (check.result == result) {
        names.push_back(series_in_words(check));
      }
    }
    if (!names.empty()) {
      list.push_back(fmt::format("{} {}: {}", lead, pair[1].label, in_few_words(names)));
    }
  };
  tell(gate.failures, GateResult::slower, "Slower in");
  tell(gate.failures, GateResult::no_baseline, "A baseline timing is missing to judge");
  tell(gate.reservations, GateResult::inconclusive, "Inconclusive in");
  tell(gate.reservations, GateResult::absent, "Absent from");
  tell(gate.reservations, GateResult::no_ratio,
       "The reference's baseline lacks the operation, so not judged in");
  if (std::ranges::none_of(checks, [](const GateCheck& one) { return one.growth.has_value(); })) {
    gate.failures.push_back(
        fmt::format("Nothing can be compared between {} and {}", pair[0].label, pair[1].label));
  }
  for (std::size_t side = 0; side < pair.size(); ++side) {
    const std::string caveat =
        "Point values were used where " + pair[side].label + " has no intervals";
    const bool by_point = std::ranges::any_of(checks, [&](const GateCheck& one) {
      return one.growth && !one.series.ratio(side)->interval;
    });
    if (by_point && std::ranges::count(gate.reservations, caveat) == 0) {
      gate.reservations.push_back(caveat);
    }
  }
}

}  // namespace

double parse_margin(std::string_view text) {
  const std::string_view rest = trim(text);
  double number = 0;
  const auto [end, failure] = std::from_chars(rest.data(), rest.data() + rest.size(), number);
  const std::string_view unit = trim({end, rest.data() + rest.size()});
  if (failure != std::errc{} || !std::isfinite(number) || std::signbit(number) ||
      (!unit.empty() && unit != "%")) {
    throw InputError(fmt::format("'{}' is not a margin; write it like 5% or 150%", text));
  }
  if (unit.empty() && number >= 1) {
    throw InputError(fmt::format("'{}' may mean {:g}% or {:g}%; write it with a percent sign", text,
                                 number, 100 * number));
  }
  return unit.empty() ? number : number / 100;
}

std::string to_string(GateCheck::Result result) {
  constexpr std::array kNames{"within", "inconclusive", "slower",
                              "absent", "no ratio",     "no baseline"};
  return kNames.at(static_cast<std::size_t>(result));
}

std::string Gate::verdict() const {
  const auto compared =
      std::ranges::count_if(checks, [](const GateCheck& one) { return one.growth.has_value(); });
  std::vector<std::string> sentences{fmt::format(
      "The {:g}% gate {}, with {} compared", 100 * margin, passed() ? "passes" : "fails",
      counted(static_cast<std::size_t>(compared), "ratio"))};
  sentences.insert(sentences.end(), failures.begin(), failures.end());
  sentences.insert(sentences.end(), reservations.begin(), reservations.end());
  return join(sentences, ". ") + ".";
}

Gate run_gate(const Comparison& comparison, double margin) {
  Gate gate{.margin = margin};
  if (comparison.sources.size() < 2) {
    gate.failures.emplace_back("There is no source to set against the reference");
  } else if (const std::string advice = baseline_advice(comparison); !advice.empty()) {
    gate.failures.push_back("There are " + advice);
  }
  for (std::size_t i = 1; i < comparison.sources.size(); ++i) {
    // Matched two at a time, so that a third source's providers cannot change the result.
    const std::array pair{comparison.sources.front(), comparison.sources[i]};
    const std::size_t first = gate.checks.size();
    for (const ComparedSeries& series : line_up(pair)) {
      if (series.cells[0] && !series.is_baseline(comparison.baseline)) {
        gate.checks.push_back(check_series(series, pair, comparison.baseline, margin));
      }
    }
    sum_up_checks(gate, std::span(gate.checks).subspan(first), pair);
  }
  return gate;
}

}  // namespace pqledger::report
