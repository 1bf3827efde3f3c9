#include "model/sweep.hpp"

#include <algorithm>
#include <cmath>
#include <string_view>
#include <utility>

#include <fmt/core.h>

#include "base/names.hpp"
#include "pqledger/error.hpp"

namespace pqledger::model {
namespace {

constexpr double kLogFromRatio = 16;

/// Of a field that `field` finds in a ledger.
template <typename Field>
Parameter field_parameter(Ledger& ledger, Parameter parameter, Field field) {
  parameter.own = static_cast<double>(field(ledger));
  parameter.set = [field](Ledger& changed, double value) {
    field(changed) = static_cast<std::remove_reference_t<decltype(field(changed))>>(value);
  };
  return parameter;
}

Parameter unset(const char* name, const char* title, Quantity quantity, Interval usual,
                const char* needs = "") {
  return {.name = name, .title = title, .quantity = quantity, .usual = usual, .needs = needs};
}

std::vector<Parameter> ledger_parameters(Ledger ledger) {
  using enum Quantity;
  const double interval = ledger.interval_s;
  const double uplink = ledger.uplink_bits_per_s;
  const double fixed = std::max(400.0, 2 * static_cast<double>(ledger.fixed_bytes));
  std::vector<Parameter> all;
  const auto add = [&](Parameter parameter, auto field) {
    all.push_back(field_parameter(ledger, std::move(parameter), field));
  };
  add(unset("interval", "Interval", seconds, {interval / 1000, interval * 10}),
      [](Ledger& of) -> auto& { return of.interval_s; });
  add(unset("fixed-bytes", "Fixed bytes", bytes, {0, fixed}),
      [](Ledger& of) -> auto& { return of.fixed_bytes; });
  add(unset("signatures", "Signatures a transaction", count, {1, 10}),
      [](Ledger& of) -> auto& { return of.signatures; });
  add(unset("cores", "Cores", count, {1, 64}, "a verification time"),
      [](Ledger& of) -> auto& { return of.cores; });
  add(unset("uplink", "Uplink", bit_rate, {uplink / 100, uplink * 100}),
      [](Ledger& of) -> auto& { return of.uplink_bits_per_s; });
  add(unset("propagation-share", "Propagation share", share, {0.01, 1}),
      [](Ledger& of) -> auto& { return of.propagation_share; });
  add(unset("validators", "Validators", count, {1, 10'000}),
      [](Ledger& of) -> auto& { return of.overhead.validators; });
  add(unset("key-reuse", "Key reuse", share, {0, 1}, "stored keys (--key stored)"),
      [](Ledger& of) -> auto& { return of.levers.key_reuse; });
  add(unset("compress-signature", "Signature compression", share, {0, 0.9}),
      [](Ledger& of) -> auto& { return of.levers.compression.signature; });
  add(unset("compress-key", "Key compression", share, {0, 0.9}, "keys that are carried"),
      [](Ledger& of) -> auto& { return of.levers.compression.key; });
  add(unset("compress-fixed", "Fixed-field compression", share, {0, 0.9}, "fixed bytes"),
      [](Ledger& of) -> auto& { return of.levers.compression.fixed; });
  add(unset("aggregate", "Aggregation rate", share, {0, 0.9}, "signatures that no proof replaces"),
      [](Ledger& of) -> auto& { return of.levers.aggregation_rate; });
  add(unset("migrated", "Share migrated", share, {0, 1}, "a scheme other than the baseline"),
      [](Ledger& of) -> auto& { return of.levers.migrated; });
  return all;
}

/// Those that a ledger may leave empty, and the key mode.
std::vector<Parameter> optional_parameters(const Ledger& ledger) {
  const auto& proof = ledger.levers.proof;
  return {{"witness-discount",
           "Witness discount",
           Quantity::factor,
           witness_discount(ledger),
           {1, 100},
           [](Ledger& of, double value) { of.levers.witness_discount = value; },
           "a price on the bytes of signatures or keys"},
          {"proof-size",
           "Proof size",
           Quantity::bytes,
           proof ? std::optional(static_cast<double>(proof->bytes)) : std::nullopt,
           {1e4, 1e6},
           [](Ledger& of, double value) {
             Proof changed = of.levers.proof.value_or(Proof{.name = "a proof"});
             changed.bytes = std::llround(value);
             of.levers.proof = changed;
           },
           "a scheme that the proof covers"},
          {"proving-rate",
           "Signatures proved a second",
           Quantity::factor,
           proof ? proof->signatures_per_s : std::nullopt,
           {1, 1e4},
           [](Ledger& of, double value) {
             if (of.levers.proof) {
               of.levers.proof->signatures_per_s = value;
             }
           },
           "a proof that covers the scheme (--aggregate NAME or --proof-size)"},
          {"key",
           "Key mode",
           Quantity::key_mode,
           static_cast<double>(ledger.key),
           {0, 2},
           [](Ledger& of, double value) { of.key = static_cast<KeyMode>(std::lround(value)); },
           "a key whose place the ledger's rules leave open"}};
}

/// Hides the rounding error of a step, so that 0.3 is 0.3.
double tidy(double value) { return std::stod(fmt::format("{:.12g}", value)); }

Ledger ledger_at(Ledger ledger, std::span<const SweepAxis> axes, double x,
                 std::optional<double> y = {}) {
  const Parameter& first = axes.front().parameter;
  first.set(ledger, x);
  if (y) {
    axes.back().parameter.set(ledger, *y);
    first.set(ledger, x);  // A proving rate needs the proof that a proof size brings.
  }
  return ledger;
}

/// The first value after `low`, up to `high`, at which `limit` no longer binds.
double crossover(const Subject& subject, const Ledger& ledger, const SweepAxis& axis,
                 const Limit& limit, Interval between) {
  auto [low, high] = between;
  const bool whole = axis.parameter.whole();
  while (high - low > (whole ? 1 : 1e-9 * between.high)) {
    const double middle = whole ? std::floor((low + high) / 2) : (low + high) / 2;
    (limit_of(subject.on(ledger_at(ledger, {&axis, 1}, middle))) == limit ? low : high) = middle;
  }
  return high;
}

std::vector<Stretch> stretches_of(const Subject& subject, const Ledger& ledger,
                                  const SweepAxis& axis, std::span<const SweepPoint> points) {
  // Two ceilings that run side by side may swap at every rounding step.
  constexpr int kMostChangesInAStep = 3;
  std::vector<Stretch> all{{points.front().x, points.front().x, limit_of(points.front().bounds)}};
  for (const SweepPoint& point : points) {
    const Limit limit = limit_of(point.bounds);
    for (int changes = 1; all.back().limit != limit; ++changes) {
      const double at =
          crossover(subject, ledger, axis, all.back().limit, {all.back().to, point.x});
      all.back().to = at;
      all.push_back({at, at,
                     changes == kMostChangesInAStep
                         ? limit
                         : limit_of(subject.on(ledger_at(ledger, {&axis, 1}, at)))});
    }
    all.back().to = point.x;
  }
  return all;
}

void require_effect(std::span<const SchemeSweep> results, std::span<const SweepAxis> axes) {
  const std::size_t width = axes.front().values.size();
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    const auto moves = [&](const SchemeSweep& result) {
      for (std::size_t i = 0; i < result.points.size(); ++i) {
        const std::size_t start = axis == 0 ? i - i % width : i % width;
        if (!same_bounds(result.points[i].bounds, result.points[start].bounds)) {
          return true;
        }
      }
      return false;
    };
    if (std::ranges::none_of(results, moves)) {
      const Parameter& parameter = axes[axis].parameter;
      throw InputError(fmt::format("{} changes no ceiling of these schemes on this ledger; {}",
                                   parameter.name,
                                   parameter.needs.empty() ? "try a wider range or other schemes"
                                                           : "it needs " + parameter.needs));
    }
  }
}

void require_count(const Parameter& parameter, std::size_t count) {
  if (count < 2 || count > kMostSweepValues) {
    throw InputError(fmt::format("{} needs from 2 to {} different values, not {}", parameter.name,
                                 kMostSweepValues, count));
  }
}

}  // namespace

bool Parameter::whole() const {
  return quantity == Quantity::bytes || quantity == Quantity::count ||
         quantity == Quantity::key_mode;
}

std::vector<Parameter> parameters(const Ledger& ledger) {
  std::vector<Parameter> others = ledger_parameters(ledger);
  std::ranges::move(optional_parameters(ledger), std::back_inserter(others));
  std::vector<Parameter> all;
  const std::vector<Budget> budgets = ledger.budgets();
  for (std::size_t i = 0; i < budgets.size(); ++i) {
    const std::string& name = budgets[i].name;
    const auto limit = budgets[i].limit;
    if (!limit) {
      continue;
    }
    const auto own = static_cast<double>(*limit);
    const bool taken = std::ranges::count(others, name, &Parameter::name) > 0;
    const bool in_bytes = name == "bytes";
    all.push_back({.name = i == 0 ? "block-size" : name + (taken ? "-limit" : ""),
                   .title = in_bytes ? "Block size" : fmt::format("Block limit in {}", name),
                   .quantity = in_bytes ? Quantity::bytes : Quantity::count,
                   .own = own,
                   .usual = {std::ceil(own / 10), own * 1000},
                   .set = [i](Ledger& of, double value) { set_limit(of, i, value); },
                   .needs = "to be the budget that fills first, on a ledger with a fixed interval",
                   .budget = i});
  }
  std::ranges::move(others, std::back_inserter(all));
  return all;
}

Parameter find_parameter(const Ledger& ledger, const std::string& name) {
  const std::vector<Parameter> all = parameters(ledger);
  if (name_key(name) == name_key(ledger.size_unit)) {
    return all.front();
  }
  std::vector<std::string_view> names(all.size());
  std::ranges::transform(all, names.begin(), &Parameter::name);
  return all[choose("parameter", name, names)];
}

SweepAxis list_axis(Parameter parameter, std::vector<double> values) {
  std::ranges::sort(values);
  values.erase(std::ranges::unique(values).begin(), values.end());
  require_count(parameter, values.size());
  const bool log = values.front() > 0 && values.back() >= kLogFromRatio * values.front();
  return {std::move(parameter), std::move(values), log};
}

SweepAxis range_axis(Parameter parameter, Interval range, std::size_t steps, Spacing spacing) {
  require_count(parameter, steps);
  const auto [low, high] = std::minmax(range.low, range.high);
  if (spacing == Spacing::log && low <= 0) {
    throw InputError("a logarithmic range cannot start at zero; start higher, or write :linear");
  }
  const bool log = spacing == Spacing::log ||
                   (spacing == Spacing::automatic && low > 0 && high >= kLogFromRatio * low);
  std::vector<double> values{low, high};
  for (std::size_t i = 1; i + 1 < steps; ++i) {
    const double along = static_cast<double>(i) / static_cast<double>(steps - 1);
    const double value = log ? low * std::pow(high / low, along) : std::lerp(low, high, along);
    values.push_back(parameter.whole() ? std::round(value) : std::clamp(tidy(value), low, high));
  }
  SweepAxis axis = list_axis(std::move(parameter), std::move(values));
  axis.log = log;
  return axis;
}

std::vector<SchemeSweep> sweep(std::span<const Subject> subjects, const Ledger& ledger,
                               std::span<const SweepAxis> axes) {
  if (axes.empty() || axes.size() > 2 ||
      (axes.size() == 2 && axes[0].parameter.name == axes[1].parameter.name)) {
    throw InputError("a sweep varies one parameter, or two different ones");
  }
  std::vector<std::optional<double>> ys{std::nullopt};
  if (axes.size() == 2) {
    ys.assign(axes[1].values.begin(), axes[1].values.end());
  }
  if (const std::size_t rows = subjects.size() * ys.size() * axes[0].values.size();
      rows > kMostSweepRows) {
    throw InputError(
        fmt::format("{} rows are more than the {} allowed; take fewer steps or fewer schemes", rows,
                    kMostSweepRows));
  }
  std::vector<SchemeSweep> results(subjects.size());
  for (const auto y : ys) {
    for (const double x : axes[0].values) {
      const Ledger changed = ledger_at(ledger, axes, x, y);
      for (std::size_t i = 0; i < subjects.size(); ++i) {
        results[i].points.push_back({x, y, subjects[i].on(changed)});
      }
    }
  }
  require_effect(results, axes);
  for (std::size_t i = 0; i < subjects.size() && axes.size() == 1; ++i) {
    results[i].stretches = stretches_of(subjects[i], ledger, axes[0], results[i].points);
  }
  return results;
}

}  // namespace pqledger::model
